"""A random evening: people use all of the bot in any order, and every step is checked.

| File | Job |
| --- | --- |
| `test_evening` | the state machine, and the test that nothing of the bot's is left unused |
| `evening` | picks the next move |
| `moves/` | what people might do next; a new command or option needs a line here |
| `invariants/` | what must hold after each step |
| `twins` | scenes that reach one result by several routes, and compare them |
| `onlooker` | what people can find out from cards, `/log` and `/char export` |
| `cast` | the people and characters, and the tell-tale numbers and words |
| `actions`, `stage` | one thing that is done, and the server on which it is done |
| `steps` | the messages and stored data before and after it |
| `language` | a language that shows what was not translated |
| `shorten` | cuts a failed evening down to the actions that matter |
| `internals` | the only file that imports the bot |

Each is played in English, in that language, and with readers of the real ones side by side.
`EVENING=long` plays many more evenings, and shortens one that fails. `EVENING_SEED` picks them.
`EVENING_ONLY` names the invariants or twins' scenes to check, and leaves the play as it was:

    EVENING_SEED=3 EVENING_ONLY=EachRoundEndsOnce pytest tests/evening
"""
