"""A folder for each feature, found by `bot.framework.discovery`.

A feature has whichever of these modules it needs:

    cog.py           its commands, its presses and its start-up work
    actions.py       what its buttons do
    screens.py       state in, message out, with no I/O
    refusals.py      the wording of what it refuses
    presenter.py     for a way to play: how other features show its games
    leaderboards.py  how its leaderboards read
"""
