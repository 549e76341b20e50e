"""Ways in which a card spoils a file, and a plain test of whether a row came through whole."""

PAGE = 4096
SECTOR = 512


def put(data, at, part):
    return data[:at] + part + data[at + len(part) :]


def flipped(data, at, bit):
    return put(data, at, bytes([data[at] ^ 1 << bit]))


def _any_page(dice, data):
    return dice.randrange(0, len(data), PAGE)


def _flipped_bit(dice, data, earlier):
    """Most of a small file is empty, so aim at a byte that is in use."""
    tries = (dice.randrange(len(data)) for _ in range(200))
    return flipped(data, next((at for at in tries if data[at]), 0), dice.randrange(8))


def _flipped_link(dice, data, earlier):
    """In a page's header or its first cell pointers."""
    at = min(_any_page(dice, data) + dice.randrange(24), len(data) - 1)
    return flipped(data, at, dice.randrange(8))


def _flipped_header(dice, data, earlier):
    return flipped(data, dice.randrange(min(120, len(data))), dice.randrange(8))


def _dropped_page(dice, data, earlier):
    return put(data, _any_page(dice, data), dice.choice((bytes(PAGE), dice.randbytes(PAGE))))


def _misplaced_page(dice, data, earlier):
    at = _any_page(dice, data)
    return put(data, _any_page(dice, data), data[at : at + PAGE])


def _changed_pages(data, earlier):
    pages = range(0, min(len(data), len(earlier)), PAGE)
    return [at for at in pages if data[at : at + PAGE] != earlier[at : at + PAGE]] or [0]


def _stale_pages(dice, data, earlier):
    pages = _changed_pages(data, earlier)
    for at in dice.sample(pages, dice.choice((1, dice.randint(1, len(pages))))):
        data = put(data, at, earlier[at : at + PAGE])
    return data


def _torn_page(dice, data, earlier):
    at, tear = dice.choice(_changed_pages(data, earlier)), dice.randrange(SECTOR, PAGE, SECTOR)
    start, end = dice.choice(((at, at + tear), (at + tear, at + PAGE)))
    return put(data, start, earlier[start:end])


def _truncated(dice, data, earlier):
    return data[: dice.choice((_any_page(dice, data), dice.randrange(len(data))))]


# Each takes the dice, the file's bytes and an earlier state of them. None removes the file.
HARMS = {
    "flipped bit": _flipped_bit,
    "flipped link": _flipped_link,
    "flipped header": _flipped_header,
    "dropped page": _dropped_page,
    "misplaced page": _misplaced_page,
    "stale pages": _stale_pages,
    "torn page": _torn_page,
    "truncated": _truncated,
    "stale file": lambda dice, data, earlier: earlier,
    "missing file": lambda dice, data, earlier: None,
}


def holds(data, values, key=None):
    """Whether the bytes have this row as SQLite writes it. `key` is a table's integer key."""
    record, prefix = _record(values), b"" if key is None else _varint(key)
    here = len(record)
    if here > PAGE - 35:  # the rest is on other pages, each named by the one before
        here = 489 + (len(record) - 489) % (PAGE - 4)
        here = here if here <= PAGE - 35 else 489
    at = -1
    while (at := data.find(prefix + record[:here], at + 1)) >= 0:
        link, rest = at + len(prefix) + here, record[here:]
        while rest:
            link = (int.from_bytes(data[link : link + 4], "big") - 1) * PAGE
            if link < 0 or not data.startswith(rest[: PAGE - 4], link + 4):
                break
            rest = rest[PAGE - 4 :]
        else:
            return True
    return False


def _record(values):
    kinds, contents = zip(*map(_column, values), strict=True)
    header = b"".join(map(_varint, kinds))
    return bytes([len(header) + 1]) + header + b"".join(contents)


def _column(value):
    if isinstance(value, str):
        return 13 + 2 * len(value.encode()), value.encode()
    if value in (None, 0, 1):
        return {None: 0, 0: 8, 1: 9}[value], b""
    kind, size = next((k, n) for k, n in enumerate((1, 2, 3, 4, 6), 1) if value < 2 ** (8 * n - 1))
    return kind, value.to_bytes(size, "big")


def _varint(number):
    digits = [number & 0x7F]
    while number := number >> 7:
        digits.insert(0, number & 0x7F | 0x80)
    return bytes(digits)
