"""The tunes. They lie between 1 and 4 kHz, where a small piezo is loud enough."""

from dixit_scorekeeper.device.parts.piezo import Note
from dixit_scorekeeper.ui.timer import Cue

REST = 0
C6, D6, EB6, E6, F6, G6, A6, B6 = 1047, 1175, 1245, 1319, 1397, 1568, 1760, 1976
C7, D7, E7, G7 = 2093, 2349, 2637, 3136

TUNES: dict[Cue, tuple[Note, ...]] = {
    # The same for every button, so that it gives no secret vote away.
    "press": ((C7, 0.03),),
    "refusal": ((D6, 0.08), (REST, 0.04), (C6, 0.14)),
    "nobody": ((A6, 0.16), (F6, 0.16), (EB6, 0.16), (C6, 0.36)),
    "everyone": ((E7, 0.07), (C7, 0.07), (E7, 0.07), (C7, 0.07), (REST, 0.06), (G6, 0.3)),
    "some": ((G6, 0.09), (B6, 0.09), (D7, 0.09), (REST, 0.04), (G7, 0.26)),
    "hop": ((G6, 0.025), (C7, 0.025), (E7, 0.04)),
    "win": (
        *((C6, 0.12), (E6, 0.12), (A6, 0.12), (G6, 0.28), (REST, 0.06)),
        *((E6, 0.12), (G6, 0.12), (D7, 0.12), (C7, 0.28), (REST, 0.06)),
        *((A6, 0.1), (B6, 0.1), (D7, 0.1), (G7, 0.1), (E7, 0.5)),
    ),
}
