"""`demos`: makes data sets of validated demonstrations, and checks and converts them.

`generation.generate` is the whole way from a request to a data set. In the order in which work flows:

    request        what the user asked for, and its checks against the scenes
    families       reads families.yaml: task families, variations of the start, and English
    generation     numbers the attempts, hands them to the workers, and collects their records
    attempts       a worker's part: samples a task, plans it, and makes a record with near misses
    sampling       draws a start state, a goal and an instruction from a family
    wording        English for instructions and steps
    splits         assigns a record to train, validation or test
    writing        writes the folder, drops duplicates, and resumes an interrupted run
    dataset        the format of the records and the manifest, and reading them back
    verification   `demos verify`
    exporting      `demos export`
"""
