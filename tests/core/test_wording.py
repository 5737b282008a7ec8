"""A list of what is allowed shows all of it."""

import pytest

from hexlex.core.diagnostics import HexlexError
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import suggest
from hexlex.files.documents import read_document, schema_of


@pytest.mark.parametrize("name", ["map", "position", "example", "style", "ruleset"])
def test_an_unknown_key_is_answered_with_every_allowed_one(name):
    with pytest.raises(HexlexError) as raised:
        read_document(Source("file.yaml", "zzz: 1"), name, Limits())
    [advice] = [each.suggestion for each in raised.value.diagnostics if each.code == "unknown-key"]
    assert [key for key in schema_of(name)["properties"] if f"`{key}`" not in advice] == []


def test_a_list_that_nobody_would_read_is_still_cut():
    assert suggest("zzz", map(str, range(1000))).endswith("`39` or 960 more")
