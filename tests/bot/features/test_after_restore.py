"""What /fairness says after a restore."""

import pytest

from core.feature_list import open_app
from core.history import fairness
from core.operator.backup import backup, restore
from core.runtime.app import Caller


@pytest.mark.parametrize("keep_secrets", [False, True])
async def test_fairness_explains_a_changed_fingerprint(alice, database_url, tmp_path, keep_secrets):
    old = await open_app(url := f"sqlite:///{tmp_path}/old.db")
    noted = (await fairness.show(old, Caller(alice.user.id, "Alice"))).next_fingerprint
    await old.close()
    await backup(url, tmp_path / "b.db")
    await restore(database_url, tmp_path / "b.db", keep_secrets=keep_secrets)
    text = (await alice.slash("fairness")).text
    assert (noted in text, "restored a backup" in text) == (keep_secrets, not keep_secrets)
