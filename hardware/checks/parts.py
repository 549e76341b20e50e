"""The parts list covers the board, and the guide quotes its totals."""

import csv
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from hardware.checks.sources import references


def part_problems(root: Path) -> Iterator[str]:
    hardware = root / "hardware"
    with (hardware / "bom.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    on_board = {
        ref
        for ref, part in references((hardware / "board/carrier.kicad_pcb").read_text()).items()
        if not part.words[0].startswith("MountingHole:")
    }
    listed = {ref for row in rows for ref in row["references"].split()}
    yield from (f"{ref} is on the board but not in bom.csv" for ref in sorted(on_board - listed))
    yield from (f"{ref} is in bom.csv but not on the board" for ref in sorted(listed - on_board))
    totals: dict[str, Decimal] = {}
    for row in rows:
        refs, quantity = row["references"].split(), int(row["quantity"])
        if refs and len(refs) != quantity:
            yield f"bom.csv has {quantity} of {row['part']} for {len(refs)} places"
        price = quantity * Decimal(row["estimated_usd_each"])
        totals[row["build"]] = totals.get(row["build"], Decimal()) + price
    guide = (hardware / "README.md").read_text(encoding="utf-8")
    for build, total in totals.items():
        if f"${total:.2f}" not in guide:
            yield f"the {build} parts come to ${total:.2f}, which README.md does not say"
