"""`demos`: makes data sets of validated demonstrations, and checks and converts them.

`generation.generate` is the whole way from a request to a data set. In the order in which work flows:

    request        what the user asked for, and its checks against the scenes
    families       reads families.yaml: task families, variations of the start, and English
    generation     numbers the attempts, hands them to the workers, and collects their records
    schedule       the scene and the family of each attempt
    attempts       a worker's part: samples a task, plans it, and makes a record
    sampling       draws a start state and a goal from a family, simple or composed
    picking        fills a family's slots with objects
    filling        writes those objects into its start facts and goal
    starts         draws the facts by which a start differs from the scene
    references     words that single out those objects
    instructions   an instruction from a family's wordings
    wording        English for objects, steps and facts
    expectations   refuses a plan that reaches the goal in a way that would surprise a person
    extras         near misses, recoveries and other right programs
    splits         assigns a record to train, validation or test
    writing        writes the folder, and resumes an interrupted run
    variety        drops duplicates, and counts how varied the records are
    card           the data set's README.md
    dataset        the format of the records and the manifest, and reading them back
    replaying      replays stored records, allowing for judges that were corrected since
    verification   `demos verify`
    exporting      `demos export`
    chat           its conversations for fine-tuning
"""
