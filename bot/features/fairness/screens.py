"""/fairness: the next fingerprint, the player's phrase, and their latest games."""

from typing import Any

from bot.features.fairness import actions
from bot.features.fairness.proof import phrase_text, proof_lines, proof_screen
from bot.framework.markup import lines, small
from bot.framework.modes import presenter_for
from bot.framework.screen import BLUE, Button, Screen
from bot.framework.translation import _
from core.modes.contract import Record
from core.players.fairness import Fairness

OPEN_GAMES_SHOWN = 10


def _title(record: Record[Any]) -> str:
    return presenter_for(record.kind).title()


def proof(record: Record[Any]) -> Screen:
    number = record.seat.number
    return proof_screen(f"#{number} {_title(record)}" if number else _title(record), record.proof)


def fairness(owner: int, found: Fairness) -> Screen:
    body = [
        _("Next fingerprint: {fingerprint}", fingerprint=found.next_fingerprint),
        small(
            _(
                "It covers your next /21, /blackjack or /solitaire. "
                "Tables, duels and the daily deal have fingerprints of their own."
            )
        ),
        _("Your phrase: {phrase}", phrase=phrase_text(found.phrase)),
        small(
            _(
                "Stir the shuffle with words of your own: `/fairness phrase`. A phrase used at a "
                "table or in a duel is seen by the others for good, even if you delete your data."
            )
        ),
    ]
    buttons = []
    if games := found.open_games[-OPEN_GAMES_SHOWN:]:
        body += ["", _("**In play**")]
        body += [f"{_title(game)}: {game.proof.fingerprint}" for game in games]
    if last := found.last_game:
        body += ["", _("**Your last game** · {game}", game=_title(last)), *proof_lines(last.proof)]
        check = actions.ShowProof(owner, last.seat.game_id)
        buttons.append(Button(_("Check the shuffle"), check, BLUE))
    if found.phrase:
        buttons.append(Button(_("Clear phrase"), actions.ClearPhrase(owner)))
    return Screen(lines(*body), [buttons], is_private=True, title=_("Fair shuffles"))
