import pytest

from bot.screens import actions as a

# Messages in Discord hold these ids. A line may be added here, but never changed or removed.
RELEASED = {
    "21.deal:1:2:3": a.Deal(owner=1, after=2, cents=3),
    "21.ask:1:2": a.AskWager(owner=1, after=2),
    "21.typed:1:2": a.TypedWager(owner=1, after=2),
    "21.wager:1": a.ChangeWager(owner=1),
    "21.hit:1:2:3": a.Hit(owner=1, game=2, ply=3),
    "21.hold:1:2:3": a.Hold(owner=1, game=2, ply=3),
    "21.hint:1:2:3": a.RoundHint(owner=1, game=2, ply=3),
    "rebuy:1": a.Rebuy(owner=1),
    "sol.place:1:2:3:4": a.Place(owner=1, game=2, ply=3, slot=4),
    "sol.hint:1:2:3": a.SolitaireHint(owner=1, game=2, ply=3),
    "sol.ask:1:2:3": a.AskGiveUp(owner=1, game=2, ply=3),
    "sol.giveup:1:2:3": a.GiveUp(owner=1, game=2, ply=3),
    "sol.show:1:2": a.ShowBoard(owner=1, game=2),
    "sol.deal:1:2": a.DealSolitaire(owner=1, after=2),
    "daily.share:1:2": a.Share(owner=1, game=2),
    "table.ask:1": a.AskJoin(game=1),
    "table.typed:1": a.TypedJoin(game=1),
    "table.join:1:2": a.Join(game=1, cents=2),
    "table.leave:1": a.Leave(game=1),
    "table.deal:1": a.DealTable(game=1),
    "table.rebuy:1": a.TableRebuy(game=1),
    "table.hit:1": a.TableHit(game=1),
    "table.hold:1": a.TableHold(game=1),
    "table.ply:1": a.DrawnAt(ply=1),
    "table.again:1": a.NextRound(game=1),
    "review:1:2": a.ShowReview(owner=1, game=2),
    "proof:1:2": a.ShowProof(owner=1, game=2),
    "history.games:1:2": a.GamesPage(owner=1, page=2),
    "history.ledger:1:2": a.LedgerPage(owner=1, page=2),
    "board:7:skill:1:2": a.BoardPage(viewer=7, board="skill", is_global=True, page=2),
    "phrase.clear:1": a.ClearPhrase(owner=1),
    "start:21": a.Start(kind="21"),
    "privacy.show:1": a.ShowPrivacy(owner=1),
    "privacy.export:1:2:3": a.Export(owner=1, games_done=2, entries_done=3),
    "privacy.hide:1:0": a.Hide(owner=1, hidden=False),
    "privacy.ask:1": a.AskDelete(owner=1),
    "privacy.delete:1": a.Delete(owner=1),
}


def test_released_ids_keep_their_meaning():
    assert {custom_id: a.decode(custom_id) for custom_id in RELEASED} == RELEASED
    assert [action.custom_id for action in RELEASED.values()] == list(RELEASED)
    assert {type(action) for action in RELEASED.values()} == set(a._BY_CODE.values())


def test_the_longest_ids_fit():
    assert all(len(key.split(":")[0]) + 20 * key.count(":") <= 100 for key in RELEASED)


@pytest.mark.parametrize(
    "custom_id", ["", "none:0:0", "rebuy", "rebuy:1:2", "rebuy:-1", "rebuy:²", f"rebuy:{2**63}"]
)
def test_other_ids_mean_nothing(custom_id):
    assert a.decode(custom_id) is None
