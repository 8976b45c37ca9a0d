"""A module or a folder for each feature, which declares its `FEATURE` for `bot.feature_list`."""
