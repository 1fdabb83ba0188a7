"""Reads a world's rule files and the user's, checks them, and merges them into one rule set.

All files are collected first, and only then are expressions read. So a later file that redefines a definition or a
transition changes every rule that uses it, the bundled ones too. docs/rules.md describes the format.
"""

from collections.abc import Container, Iterator, Sequence
from copy import copy
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.goals.syntax import Expression, parse
from groundplan.io.documents import Document
from groundplan.io.yaml import Comments, Expansion, Item, check_version
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, Formula, Literal, all_of, literals
from groundplan.model.rule import (
    COUNTED,
    NO_PREFERENCES,
    ROOT_TYPE,
    AsWritten,
    Declaration,
    Definition,
    MutexGroup,
    ObjectType,
    Rule,
    RuleSet,
    Unknown,
    is_about_goal,
)
from groundplan.model.vocabulary import Vocabulary
from groundplan.rules.expressions import MAX_INLINING, RESERVED, WILDCARD, Language, Macro, Scope

FORMAT_VERSION = 1

_SECTIONS = (
    *("version", "world", "constants", "relaxations", "types", "predicates", "functions", "definitions", "transitions"),
    *(
        "rules",
        "older_rules",
        "restrictions",
        "mutex_groups",
        "unknown",
        "object_order",
        "always_include",
        "widen_with",
    ),
)
_RULE_KEYS = ("like", "emits", "requires", "preferences", "effects", "cost", "assumes")
_OLDER_SECTIONS = {
    "liberties": "relaxations",
    "exclusive": "mutex_groups",
    "prefer": "object_order",
    "staples": "always_include",
    "spares": "widen_with",
}
_OLDER_RULE_KEYS = {"manners": "preferences"}


class _Draft(Struct, frozen=True, eq=False):
    """A rule as written. Its expressions are read last, so that a later file can redefine their words."""

    key: Item
    parameters: tuple[str, ...]
    fields: dict[str, Item]
    user_file: str | None
    description: str
    replaced: "_Draft | None"
    """The earlier rule of the same name, which `like` may extend."""


class _TypeDraft(Struct, frozen=True):
    condition: Item
    parent: str
    description: str
    user_file: str | None


def load_rules(
    world: str, vocabulary: Vocabulary, bundled: Sequence[Document], users: Sequence[Document] = ()
) -> RuleSet:
    place = ", ".join(document.place for document in users or bundled)
    loader = _Loader(world, Language(vocabulary, Expansion(place)))
    for document in bundled:
        loader.add(document, user_file=None)
    for document in users:
        loader.add(document, user_file=document.place)
    try:
        return loader.finish(tuple(document.place for document in users))
    except RecursionError:
        raise InputError(f"{place}: with every name written out, the rules are nested too deeply") from None


def _expression(item: Item) -> Expression:
    text = item.text()
    return parse(text, f"{item.place}, in {text[:60]!r}")


def _expressions(item: Item) -> tuple[Expression, ...]:
    return tuple(map(_expression, item.items()))


def _signature(key: Item) -> tuple[str, tuple[str, ...]]:
    call = _expression(key)
    parameters = tuple(part.name() for part in call.parts)
    if call.is_operator or not all(name.isidentifier() for name in (call.head, *parameters)):
        key.fail("expected a name and its parameters, such as put(x, y)")
    if len(set(parameters)) < len(parameters):
        key.fail("a parameter is named twice")
    return call.head, parameters


class _Loader:
    def __init__(self, world: str, language: Language) -> None:
        self._world = world
        self._language = language
        self._drafts: dict[str, _Draft] = {}
        self._older: dict[str, _Draft] = {}
        """Rules that are no longer actions, but that users' files may name. Each says what has taken its place."""
        self._files: list[dict[str, Item]] = []
        self._predicates: dict[str, Declaration] = {}
        self._functions: dict[str, Declaration] = {}
        self._types: dict[str, _TypeDraft] = {}
        self._constants = dict.fromkeys(language.constants, ROOT_TYPE)

    def add(self, document: Document, user_file: str | None) -> None:
        sections, language = Item.read(document).fields(_SECTIONS, aliases=_OLDER_SECTIONS), self._language
        comments = Comments(document)
        check_version(sections, FORMAT_VERSION)
        if "world" in sections and sections["world"].text() != self._world:
            sections["world"].fail(f"these rules are for {sections['world'].text()}, not {self._world}")
        self._files.append(sections)
        for key, _ in sections["relaxations"].pairs():
            language.relaxations.append(self._new_word(key)[0])
        for key, condition in sections["types"].pairs():
            name, parent = self._name_and_type(key)
            if not name.isidentifier() or name == ROOT_TYPE or name in self._types:
                key.fail("expected a new name for the type, alone or with its parent, as in 'mug - vessel'")
            self._types[name] = _TypeDraft(condition, parent, comments.above(key), user_file)
        for name, kind in map(self._name_and_type, sections["constants"].items()):
            language.constants.append(name)
            self._constants[name] = kind
        for section, known, declared in (
            ("predicates", language.predicates, self._predicates),
            ("functions", language.functions, self._functions),
        ):
            for key, description in sections[section].pairs():
                name, known[name] = self._new_word(key)
                declared[name] = Declaration(known[name], description.words(), comments.above(key))
        for section, macros in ("definitions", language.definitions), ("transitions", language.transitions):
            for key, body in sections[section].pairs():
                name, parameters = self._new_word(key, redefinable=macros)
                macros[name] = Macro(parameters, _expressions(body), comments.above(key))
        for section, drafts, keys in ("rules", self._drafts, ()), ("older_rules", self._older, ("now",)):
            for key, body in sections[section].pairs():
                name, parameters = _signature(key)
                fields = body.fields((*_RULE_KEYS, *keys), required=keys, aliases=_OLDER_RULE_KEYS)
                drafts[name] = _Draft(key, parameters, fields, user_file, comments.above(key), self._draft(name))

    def _draft(self, name: str) -> _Draft | None:
        return self._drafts.get(name) or self._older.get(name)

    def _name_and_type(self, item: Item) -> tuple[str, str]:
        """Reads `name` or `name - type`, as PDDL writes it."""
        name, _, kind = (word.strip() for word in item.text().partition(" - "))
        if kind not in ("", ROOT_TYPE, *self._types):
            item.fail(f"{kind!r} is no type declared above{suggest(kind, self._types)}")
        return name, kind or ROOT_TYPE

    def _new_word(self, key: Item, redefinable: Container[str] = ()) -> tuple[str, tuple[str, ...]]:
        name, parameters = _signature(key)
        if name in redefinable:
            return name, parameters
        language = self._language
        taken = RESERVED, [NO_PREFERENCES], language.relaxations, language.predicates, language.functions
        if any(name in words for words in taken):
            key.fail(f"the name {name!r} is taken")
        if name in language.definitions or name in language.transitions:
            key.fail(f"the name {name!r} is taken by a definition or transition")
        return name, parameters

    def finish(self, user_files: tuple[str, ...]) -> RuleSet:
        language = self._language
        language.relaxations.append(NO_PREFERENCES)
        definitions = {name: self._definition(macro) for name, macro in language.definitions.items()}
        for macro in language.transitions.values():
            for expression in macro.body:  # an unused transition is checked too
                list(language.effects(expression, Scope.of(macro.parameters)))
        rules = self._rules()
        self._keep_static_types(rules, user_files)
        return RuleSet(
            world=self._world,
            constants=tuple(dict.fromkeys(language.constants)),
            predicates=language.predicates,
            words={word: self._word(word, definitions) for word in language.vocabulary.words},
            rules=rules,
            relaxations=tuple(language.relaxations),
            mutex_groups=tuple(MutexGroup(*self._statement(item, "at_most_one")) for item in self._all("mutex_groups")),
            unknowns=tuple(unknown for item in self._all("unknown") for unknown in self._unknowns(item)),
            object_order=tuple(self._conditions(item, Scope.of(("x",))) for item in self._all("object_order")),
            always_include=tuple(self._conditions(item, Scope.of(("x",))) for item in self._all("always_include")),
            widen_with=tuple(self._conditions(item, Scope.of(("x",))) for item in self._all("widen_with")),
            user_files=user_files,
            as_written=cache(self._as_written),
        )

    def _keep_static_types(self, rules: dict[str, Rule], user_files: tuple[str, ...]) -> None:
        """A type that can change is a fault of its file, unless a user's rules have made a bundled one so."""
        changing = {effect.fact[0] for rule in rules.values() for effect in rule.effects}
        changing.update(self._language.relaxations)
        kept: dict[str, _TypeDraft] = {}
        for name, draft in self._types.items():
            used = (leaf.fact[0] for leaf in literals(self._conditions(draft.condition, Scope.of(("x",)))))
            culprit = next((each for each in used if each in changing or is_about_goal(each)), None)
            if culprit and (draft.user_file or not user_files):
                draft.condition.fail(f"a type is fixed by the scene, so it cannot depend on {culprit}")
            if not culprit and draft.parent in (ROOT_TYPE, *kept):
                kept[name] = draft
        self._types = kept
        self._constants = {name: kind if kind in kept else ROOT_TYPE for name, kind in self._constants.items()}

    def _as_written(self) -> AsWritten:
        twin, language = copy(self), self._language
        twin._language = language.keeping_definitions()
        types = {
            name: ObjectType(twin._conditions(draft.condition, Scope.of(("x",))), draft.parent, draft.description)
            for name, draft in self._types.items()
        }
        definitions = {name: twin._definition(macro) for name, macro in language.definitions.items()}
        return AsWritten(self._predicates, self._functions, types, self._constants, definitions, twin._rules())

    def _rules(self) -> dict[str, Rule]:
        rules = {name: self._rule(name, draft) for name, draft in self._drafts.items()}
        for sections in self._files:
            for key, conditions in sections["restrictions"].pairs():
                rules.update(self._restricted(rules, key, conditions))
        return rules

    def _all(self, section: str) -> list[Item]:
        return [item for sections in self._files for item in sections[section].items()]

    def _conditions(self, item: Item, scope: Scope) -> Formula:
        return all_of([self._language.condition(expression, scope) for expression in _expressions(item)])

    def _definition(self, macro: Macro) -> Definition:
        scope = Scope.of(macro.parameters)
        body = all_of([self._language.condition(expression, scope) for expression in macro.body])
        return Definition(tuple(scope.terms.values()), body, macro.description)

    def _word(self, word: str, definitions: dict[str, Definition]) -> Definition:
        definition = definitions.get(word)
        if word in self._language.predicates:
            variables = tuple(f"?{name}" for name in self._language.predicates[word])
            definition = Definition(variables, Literal((word, *variables)))
        arity = self._language.vocabulary.words[word]
        if definition is None or len(definition.parameters) != arity:
            raise InputError(f"the rules for {self._world} must define the goal word {word} of {arity} object(s)")
        return definition

    def _rule(self, name: str, draft: _Draft) -> Rule:
        scope = Scope.of(draft.parameters)
        rule = Rule(
            name, tuple(scope.terms.values()), (), TRUE, (), user_file=draft.user_file, description=draft.description
        )
        rule = self._extended(rule, draft, scope, ())
        if not rule.emits:
            draft.key.fail(f"the rule {name} emits no action: give it 'emits'")
        return rule

    def _extended(self, rule: Rule, draft: _Draft, scope: Scope, heirs: tuple[_Draft, ...]) -> Rule:
        """The rule with the draft's clauses added, after those of the rule that the draft is like."""
        fields, language = draft.fields, self._language
        if "like" in fields:
            call = _expression(fields["like"])
            if len(heirs) > MAX_INLINING:
                call.fail(f"rules are like each other in a chain longer than the limit of {MAX_INLINING}")
            model = self._draft(call.head)
            if model is draft or any(model is heir for heir in heirs):
                model = draft.replaced if _signature(draft.key)[0] == call.head else None
                if model is None:
                    others = suggest(call.head, self._drafts.keys() - {call.head})
                    call.fail(f"the rule {call.head} is like itself, and no earlier rule has that name{others}")
            if model is None:
                call.fail(f"unknown rule {call.head!r}{suggest(call.head, self._drafts)}")
            terms = dict(zip(model.parameters, language.arguments(call, model.parameters, scope), strict=True))
            rule = self._extended(rule, model, replace(scope, terms=terms), (*heirs, draft))
        effects = [effect for part in _expressions(fields["effects"]) for effect in language.effects(part, scope)]
        assumptions = [item.text() for item in fields["assumes"].items()]
        return replace(
            rule,
            emits=tuple(language.event(part, scope) for part in _expressions(fields["emits"])) or rule.emits,
            requires=all_of([rule.requires, self._conditions(fields["requires"], scope)]),
            preferences=all_of([rule.preferences, self._conditions(fields["preferences"], scope)]),
            effects=tuple(dict.fromkeys([*rule.effects, *effects])),
            assumptions=(*rule.assumptions, *assumptions),
            stated_cost=language.cost(_expression(fields["cost"]), scope) if "cost" in fields else rule.stated_cost,
        )

    def _restricted(self, rules: dict[str, Rule], key: Item, conditions: Item) -> Iterator[tuple[str, Rule]]:
        """The rules that emit the verb, or the one rule of that name, with the conditions added."""
        name, parameters = _signature(key)
        verb = self._language.vocabulary.verb(name)
        if verb is None and name not in rules and (older := self._older.get(name)):
            successor, arguments = _signature(older.fields["now"])
            given = dict(zip(older.parameters, parameters, strict=False))
            name, parameters = successor, tuple(given.get(each, f"_{each}") for each in arguments)
        if verb is None and name not in rules:
            key.fail(f"unknown verb or rule {name!r}{suggest(name, [*self._language.vocabulary.verbs, *rules])}")
        for rule in list(rules.values()):
            uses = [event[1:] for event in rule.emits if event[0] == verb]
            if verb is None and rule.name == name:
                uses = [rule.parameters]
            for objects in uses:
                if len(parameters) > len(objects):
                    key.fail(f"{name} takes {len(objects)} object(s), found {len(parameters)}")
                scope = Scope(dict(zip(parameters, objects, strict=False)), frozenset(rule.parameters))
                rule = replace(rule, requires=all_of([rule.requires, self._conditions(conditions, scope)]))
                yield rule.name, rule

    def _statement(self, item: Item, key: str) -> tuple[tuple[Fact, ...], Formula, str]:
        """Patterns joined by `or`, the condition on their variables, and the reason for people."""
        fields = item.fields((key, "if", "because"), required=(key, "because"))
        listed = _expression(fields[key])
        patterns = listed.parts if listed.head == "or" else (listed,)
        names = [
            {part.name() for part in pattern.parts} - {WILDCARD, *self._language.constants} for pattern in patterns
        ]
        if any(each != names[0] for each in names):
            fields[key].fail("every pattern must have the same variables; write _ for any object")
        scope = Scope.of(tuple(sorted(names[0])))
        with_wildcard = replace(scope, terms={**scope.terms, WILDCARD: WILDCARD})
        facts = tuple(self._language.fact(pattern, with_wildcard) for pattern in patterns)
        visible = replace(scope, terms={**scope.terms, WILDCARD: COUNTED}) if key == "at_most_one" else scope
        return facts, self._conditions(fields["if"], visible), fields["because"].text()

    def _unknowns(self, item: Item) -> list[Unknown]:
        patterns, condition, because = self._statement(item, "facts")
        return [Unknown(pattern, condition, because) for pattern in patterns]
