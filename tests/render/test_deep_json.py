"""JSON grows with the data, however deeply that nests."""

import json

from hexlex.render.safety import json_text


def nested(depth):
    data = {"text": 'é "\x1b', 1: None, "empty": [[], {}], "pair": (1.5, True)}
    for _ in range(depth):
        data = {"children": [data, 1]}
    return data


def test_shallow_data_is_indented():
    assert json_text(nested(20), ascii_only=True) == json.dumps(nested(20), indent=2)


def test_deep_data_is_on_one_line():
    assert json_text(nested(150), ascii_only=True) == json.dumps(nested(150))
    assert len(json_text(nested(20_000))) < 20_000 * 20
