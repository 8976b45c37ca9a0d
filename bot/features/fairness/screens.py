"""/fairness: the next fingerprint, the player's phrase, and their latest games."""

from bot.features.fairness import actions
from bot.features.fairness.proof import phrase_text, proof_lines, proof_screen
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button, Screen
from core.modes.contract import BareRecord
from core.players.fairness import Fairness
from core.translation import _

OPEN_GAMES_SHOWN = 10


def _title(features: Features, record: BareRecord) -> str:
    return features.modes[record.kind].title()


def proof(features: Features, record: BareRecord) -> Screen:
    number = record.seat.number
    return proof_screen(
        f"#{number} {_title(features, record)}" if number else _title(features, record),
        record.proof,
    )


def fairness(features: Features, owner: int, found: Fairness) -> Screen:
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
        body += [f"{_title(features, game)}: {game.proof.fingerprint}" for game in games]
    if last := found.last_game:
        body += [
            "",
            _("**Your last game** · {game}", game=_title(features, last)),
            *proof_lines(last.proof),
        ]
        check = actions.ShowProof(owner, last.seat.game_id)
        buttons.append(Button(_("Check the shuffle"), check, BLUE))
    if found.phrase:
        buttons.append(Button(_("Clear phrase"), actions.ClearPhrase(owner)))
    return Screen(lines(*body), [buttons], is_private=True, title=_("Fair shuffles"))
