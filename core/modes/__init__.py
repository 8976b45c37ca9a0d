"""The ways to play. Each declares its `FEATURE` for `core.feature_list`."""
