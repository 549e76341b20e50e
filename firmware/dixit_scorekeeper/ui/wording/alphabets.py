"""The letters that a name can be spelled with, and how the buttons share them out."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.faces import can_draw

LATIN = "abcdefghijklmnopqrstuvwxyz"
KEYPAD = ("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz")


class _Alphabet(NamedTuple):
    common: str  # the buttons share these out
    blocks: tuple[Iterable[int], ...] = ()  # where in Unicode its rarer letters are
    signs: str = ""


_ALPHABETS = (
    _Alphabet(LATIN),
    _Alphabet(
        "áàâäãåąæçćčéèêëęíìîïłñńóòôöõøœßśšúùûüýźżž", (range(0xDF, 0x180), (0x219, 0x21B)), "İ'."
    ),
    _Alphabet("", (range(0x180, 0x250), range(0x1E00, 0x1F00))),  # mostly Vietnamese
    _Alphabet("абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя", (range(0x400, 0x530),), "'"),
    _Alphabet("αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ", (range(0x370, 0x400), range(0x1F00, 0x2000))),
    _Alphabet(
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん"
        "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゃゅょっー",
        (range(0x3041, 0x3097),),
    ),
    _Alphabet("", (range(0x30A1, 0x30FB),), "ー・"),  # katakana
    _Alphabet("ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"),
    _Alphabet("0123456789"),
)
ALPHABETS = len(_ALPHABETS)
FIRST_ALPHABET = {"ru": 3, "uk": 3, "ja": 5, "ko": 7}


@cache
def letters_of(alphabet: int) -> str:
    """Its common letters, and then every other one that the fonts draw."""
    common, blocks, signs = _ALPHABETS[alphabet]
    found = {unicodedata.normalize("NFC", chr(code)) for block in blocks for code in block}
    rare = (c for c in found if c.isalpha() and c == c.lower() and c not in common)
    return common + "".join(sorted(filter(can_draw, rare), key=_by_base_letter)) + signs


def _by_base_letter(letter: str) -> tuple[str, str]:
    """Unicode's names put đ beside ď and ı beside ī, as in "LATIN SMALL LETTER DOTLESS I"."""
    name = unicodedata.name(letter)
    if name.startswith("LATIN"):
        return name.partition(" WITH ")[0].split()[-1], letter
    return unicodedata.normalize("NFD", letter), letter


def groups_of(alphabet: int, buttons: int) -> tuple[str, ...]:
    """The letters of each button, in turn. Eight at most have any, as on a phone."""
    letters, count = letters_of(alphabet), min(buttons, len(KEYPAD))
    if letters == LATIN and count == len(KEYPAD):
        return KEYPAD
    shared = len(_ALPHABETS[alphabet].common or letters)
    edges = [*(shared * group // count for group in range(count)), len(letters)]
    return tuple(letters[start:end] for start, end in pairwise(edges))
