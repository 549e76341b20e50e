"""What people do, each done both on the device and in the recount."""

import io
import random
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from datetime import timedelta

from dixit_scorekeeper.app.core.messages import Typed
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.game.rules import EDITIONS, Ending
from dixit_scorekeeper.sheets import backup
from tests.play.people.one_person.recount import ROUNDS, Recount, Sheet, Tag
from tests.play.people.one_person.seats import (
    BUTTONS,
    CONFIG,
    newcomer,
    seated_again,
    seats_in,
    seats_of,
)
from tests.support.cards import SlowCard
from tests.support.device import AN_EVENING, Device

FEWEST = 3
GAMES_ON_A_PAGE = 10


class NotNow(Exception):
    """The step does not fit the table as it stands. Nothing has been done."""


def only_if(condition):
    if not condition:
        raise NotNow


def _votes(luck, seats, teller):
    """Clockwise from the storyteller, as they are asked for."""
    dice, at = random.Random(luck), seats.index(teller)
    voters = seats[at + 1 :] + seats[:at]
    return {voter: dice.choice([seat for seat in seats if seat != voter]) for voter in voters}


class Friends:
    """Each public method is a step. It ends on a screen that the device rests on, or in a round."""

    def __init__(self, folder):
        self.folder, self.recount, self.day = folder, Recount(), 0
        self.device = Device(folder / "data", CONFIG)
        (folder / "config.yaml").write_text(CONFIG)

    # Seating

    def press(self, *buttons):
        seating, stood_up = self._seating(), self.recount.stood_up
        for button in buttons:
            self.device.play(f"p{button} wait:1")
            here = next((tag for tag in seating if tag.button == button), None)
            back = stood_up.get(button)
            if here:
                seating.remove(here)
                stood_up[button] = here
            elif back and not (back.name and any(tag.name == back.name for tag in seating)):
                seating.append(Tag(button, back.name))
            else:
                seating.append(newcomer(button, seating))

    def name_in_seating(self, seat, name):
        seating = self._seating()
        only_if(seat < len(seating))
        self.device.menu("Names").play(f"p{seating[seat].button}")
        if self._give(name, seating, seat):
            seating[seat] = Tag(seating[seat].button, name)

    def regulars(self, row, buttons):
        """With no buttons, all sit as last time. The group must be that of some game."""
        groups = [sheet.now.lineup for sheet in self.recount.sheets]
        only_if(self._seating() == [] and any(tag.name for tags in groups for tag in tags))
        device = self.device.play("click" + " cw" * row)
        device.play("ccw click" if device.selected.endswith("Back") else "click")
        if buttons:
            for button in buttons:
                if device.screen == "RollCall":
                    device.play(f"p{button} wait:1")
            called = [dict.fromkeys(tag.name for tag in tags if tag.name) for tags in groups]
            offered = [list(map(Tag, buttons, names)) for names in called]
        else:
            device.play("click")
            offered = list(map(seated_again, groups))
        seated = seats_of(device.stage.table.sitting.lineup)
        assert seated in map(seats_in, offered), f"the regulars {seated} never sat together"
        self.recount.seating, self.recount.stood_up = [Tag(*seat) for seat in seated], {}

    def deal(self):
        only_if(len(self._seating()) >= FEWEST)
        self._deal("click")

    def same_players(self):
        now = self._playing().now
        only_if(now.over and len(now.present) >= FEWEST)
        self.recount.seating = seated_again(now.lineup)
        self._deal("click click")

    def back_to_seating(self):
        only_if(self.recount.dealt)
        self.device.play("hold")
        self.recount.dealt, self.recount.stood_up = False, {}

    def begin(self):
        recount = self.recount
        if not recount.dealt:
            self.deal()
        self.device.play(f"p{recount.seating[0].button}")
        recount.current = Sheet(self.day, recount.seating)
        recount.sheets.append(recount.current)
        recount.seating, recount.dealt = None, False

    def new_game(self):
        over = self._playing().now.over
        self.device.menu("Game", "New game", *["Yes"] * (not over))
        self.recount.seating, self.recount.stood_up = [], {}

    def back_to_game(self):
        self._seating()
        only_if(self.recount.current)
        self.device.menu("Back to last game")
        self.recount.seating = None

    # A game

    def half_a_round(self, luck):
        only_if(not self.recount.draft)
        self._vote(luck, 1)

    def round(self, luck):
        teller = self._vote(luck, len(BUTTONS))
        self.device.play("click")
        self.recount.current.add(("round", teller, self.recount.draft))
        self.recount.draft = {}

    def join(self, button):
        sheet = self._playing()
        now = sheet.now
        only_if(not now.over and all(tag.button != button for tag in now.lineup))
        self.device.menu("Players", "Someone joins").play(f"p{button}")
        if any(tag.button == button for tag in now.tags):
            self.device.pick("Someone new")
        self.device.play(f"p{now.lineup[-1].button}")
        if min(now.points[seat] for seat in now.present):
            self.device.pick("From zero")
        self._happened(sheet, ("join", newcomer(button, now.tags)))

    def leave(self, seat):
        sheet = self._playing()
        only_if(not sheet.now.over and seat in sheet.now.present and len(sheet.now.present) > 2)
        self._player_menu(seat).pick("Leave the game", "Yes")
        self._happened(sheet, ("leave", seat))

    def end_now(self):
        sheet = self._playing()
        only_if(not sheet.now.over)
        self.device.menu("Game", "End game now", "Yes")
        self._happened(sheet, ("end",))

    def name(self, seat, name):
        sheet = self._playing()
        only_if(seat < len(sheet.now.tags))
        self._player_menu(seat).pick("Name")
        self._name_in(sheet, seat, name)

    def undo(self):
        sheet = self._playing()
        only_if(sheet.done)
        self.device.menu("Undo: {what}", "Yes")
        sheet.done -= 1

    def redo(self):
        sheet = self._playing()
        only_if(sheet.undone)
        self.device.menu("Corrections", "Redo: {what}")
        sheet.done += 1

    # Earlier games

    def name_in_past_game(self, number, seat, name):
        sheet = self._past_game(number)
        only_if(seat in sheet.now.present)
        self._open_past_game(number).pick("Names")
        self.device.play("cw " * sheet.now.present.index(seat) + "click")
        self._name_in(sheet, seat, name)

    def reopen(self, number):
        sheet, recount = self._past_game(number), self.recount
        only_if(sheet is not recount.current)
        self._open_past_game(number).pick("Open this game")
        if recount.current and not recount.current.now.over:
            self.device.pick("Yes")
        recount.current, recount.seating = sheet, None

    def import_game(self, day, names, luck):
        """Of two rounds. The device's own games are on even days from 2 on."""
        sheet = Sheet(day, [Tag(button, name) for button, name in enumerate(names, 1)])
        players = [
            Player(t.button, t.name or COLOURS[t.button - 1], bool(t.name)) for t in sheet.first
        ]
        rules = replace(EDITIONS["dixit"], ending=Ending(rounds=ROUNDS))
        started = (AN_EVENING + timedelta(days=day)).isoformat()
        game = Game(f"imported-{len(self.recount.sheets)}", started, rules, tuple(players), 0)
        for teller in range(ROUNDS):
            votes, played = _votes(luck + teller, sheet.now.present, teller), Round(teller)
            for voter, owner in votes.items():
                played = played.with_vote_for(voter, owner)
            game = game.after(played)
            sheet.add(("round", teller, votes))
        file = self.folder / "games.json"
        file.write_text("".join(backup.write([game])))
        status, said = self._while_off("import", str(file))
        assert status == 0, said
        self.recount.sheets.append(sheet)

    # In all games

    def rename(self, old, new):
        if self._ask_to_rename(old, new):
            self.device.pick("Yes")

    def rename_on_a_slow_card(self, old, new, *meanwhile):
        """The steps in `meanwhile` are taken before the card has answered."""
        if not self._ask_to_rename(old, new):
            return
        quick, card = self.device.sim.card._worker, SlowCard(self.device)
        self.device.pick("Yes").play("wait:6")
        for step, *arguments in meanwhile:
            try:
                if step != "card":
                    getattr(self, step)(*arguments)
                elif card.jobs:
                    card.jobs.pop(0)()
            except NotNow:
                continue
            self.device.play("wait:6")
        while card.jobs:
            card.wait(0)
            self.device.play("wait:1")
        self.device.sim.card._worker = quick

    def rename_while_off(self, old, new):
        only_if(old != new)
        status, said = self._while_off("history", "--rename", old, new, "--yes")
        games = self.recount.rename(old, new)
        assert status == (0 if games else 2), f"{games} games should change: {said}"
        assert not games or f"is now {new} in {games} game" in said, f"not {games} games: {said}"

    def restart(self):
        self.device.restart()
        self.recount.stood_up = {}

    def _ask_to_rename(self, old, new):
        """Whether the device now asks for a yes. The recount has taken that as given."""
        recount, device = self.recount, self.device
        only_if(self.at_a_menu and old != new and old in recount.everyone())
        device.menu("Statistics", "People", old).play("click click")
        device.pick("Spell a name").send(Typed(new))
        games = recount.rename(old, new)
        if games:
            asked = f"{old} → {new} in {games} "
            assert asked in device.text, f"{games} games should change: {device.text}"
        else:
            assert device.screen != "Confirm", f"it should be refused: {device.text}"
        return bool(games)

    @property
    def at_a_menu(self):
        """Whether a hold opens one."""
        return not (self.recount.dealt or self.recount.draft)

    def _seating(self):
        only_if(self.recount.seating is not None and self.at_a_menu)
        return self.recount.seating

    def _playing(self):
        only_if(self.recount.seating is None and self.at_a_menu)
        return self.recount.current

    def _deal(self, words):
        self.day += 2
        self.device.time = AN_EVENING + timedelta(days=self.day)
        self.device.play(words)
        self.recount.dealt = True

    def _vote(self, luck, most):
        """Returns the storyteller. Whose turn it is has its own tests, so the device says."""
        recount = self.recount
        only_if(recount.seating is None)
        now = recount.current.now
        only_if(not now.over and len(now.present) >= FEWEST)
        telling = self.device.status["storyteller"]
        teller = next(seat for seat in now.present if now.tags[seat].button == telling)
        if not recount.draft:
            self.device.play("click")
        for voter, owner in list(_votes(luck, now.present, teller).items())[
            len(recount.draft) : most
        ]:
            self.device.play(f"p{now.tags[owner].button} wait:1")
            recount.draft[voter] = owner
        return teller

    def _happened(self, sheet, event):
        if any(undone[0] == "round" for undone in sheet.undone):
            self.device.pick("Yes")  # they are gone for good
        sheet.add(event)

    def _player_menu(self, seat):
        now = self.recount.current.now
        everyone = now.present + sorted(now.gone)
        first = len(self.device.menu("Players").reading.rows) - 1 - len(everyone)  # Back is last
        return self.device.play("cw " * (first + everyone.index(seat)) + "click")

    def _give(self, name, tags, seat):
        """Whether the name is free at that table."""
        self.device.pick("Spell a name").send(Typed(name))
        free = all(tag.name != name for tag in tags if tag is not tags[seat])
        assert free != ("Someone here has that name" in self.device.text), self.device.text
        return free

    def _name_in(self, sheet, seat, name):
        if self._give(name, sheet.now.tags, seat):
            sheet.add(("name", seat, Tag(sheet.now.tags[seat].button, name)))

    def _past_game(self, number):
        sheets = self.recount.sheets
        only_if(self.at_a_menu and max(0, len(sheets) - GAMES_ON_A_PAGE) < number <= len(sheets))
        return sheets[number - 1]

    def _open_past_game(self, number):
        return self.device.menu("Statistics", "Past games", f"#{number} {{name}}")

    def _while_off(self, *command):
        """Returns the command's status, and what it printed."""
        self.device.store.close()
        places = ["--data", str(self.device.folder), "--config", str(self.folder / "config.yaml")]
        with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
            status = main([*command, *places])
        self.restart()
        return status, said.getvalue()
