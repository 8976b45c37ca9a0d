"""Every feature of the bot. The Game of 21 comes first, as it is where a newcomer starts."""

from bot.features import (
    bank,
    blackjack,
    card_room,
    daily,
    drills,
    duel,
    fairness,
    help,
    history,
    home,
    milestones,
    privacy,
    profiles,
    rankings,
    reminders,
    reviews,
    rivals,
    servers,
    solitaire,
    solo21,
    tables,
    uptime,
)
from bot.framework.features import Features

FEATURES = Features(
    [
        solo21.FEATURE,
        blackjack.FEATURE,
        solitaire.FEATURE,
        daily.FEATURE,
        rivals.FEATURE,
        tables.FEATURE,
        duel.FEATURE,
        bank.FEATURE,
        reminders.FEATURE,
        reviews.FEATURE,
        drills.FEATURE,
        milestones.FEATURE,
        rankings.FEATURE,
        profiles.FEATURE,
        history.FEATURE,
        fairness.FEATURE,
        privacy.FEATURE,
        card_room.FEATURE,
        servers.FEATURE,
        home.FEATURE,
        help.FEATURE,
        uptime.FEATURE,
    ]
)
