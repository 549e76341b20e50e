"""The letters that a name can be spelled with, and how the buttons share them out."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from dixit_scorekeeper.ui.drawing.faces import can_draw

LATIN = "abcdefghijklmnopqrstuvwxyz"
KEYPAD = ("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz")
# Gesture scripts reach a letter by counting turns, so the letters and their order must stay.
USUAL = (
    LATIN,
    "áàâäãåąæçćčéèêëęíìîïłñńóòôöõøœßśšúùûüýźżž",
    "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя",
    "αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん"
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゃゅょっー",
    "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ",
    "0123456789",
)
FIRST_ALPHABET = {"ru": 2, "uk": 2, "ja": 4, "ko": 5}

# Where in Unicode each further alphabet finds its letters, and the signs that go with it.
_FURTHER: tuple[tuple[tuple[Iterable[int], ...], str], ...] = (
    ((range(0xDF, 0x180), (ord("ș"), ord("ț"))), "İ'."),  # the rest of Europe, and Turkish
    ((range(0x180, 0x250), range(0x1E00, 0x1F00)), ""),  # Vietnamese, and rarer Latin letters
    ((range(0x400, 0x530),), "'"),  # Cyrillic
    ((range(0x370, 0x400), range(0x1F00, 0x2000)), ""),  # Greek
    ((range(0x3041, 0x3097), range(0x30A1, 0x30FB)), "ー・"),  # the last hiragana, and katakana
)
ALPHABETS = len(USUAL) + len(_FURTHER)


@cache
def letters_of(alphabet: int) -> str:
    """A further alphabet has every letter that the fonts draw and the usual ones lack."""
    if alphabet < len(USUAL):
        return USUAL[alphabet]
    blocks, signs = _FURTHER[alphabet - len(USUAL)]
    usual = "".join(USUAL)
    found = {unicodedata.normalize("NFC", chr(code)) for block in blocks for code in block}
    letters = (c for c in found if c.isalpha() and c == c.lower() and c not in usual)
    return "".join(sorted(filter(can_draw, letters), key=_by_base_letter)) + signs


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
    edges = [len(letters) * group // count for group in range(count + 1)]
    return tuple(letters[start:end] for start, end in pairwise(edges))
