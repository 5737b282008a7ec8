"""Each file of a ruleset, saved in each way that changes it, means what the clean file does."""

from fractions import Fraction
from functools import cache

import pytest

import hexlex
from files.saving.sample import FILES, JAPANESE, WESTERN, meaning
from files.saving.ways import ANY, WAYS, Way
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import read_record
from hexlex.game.records.writer import RecordFile
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from support import write_files

pytestmark = pytest.mark.filterwarnings("ignore::hexlex.files.encodings.EncodingGuess")
CASES = [
    (name, way)
    for way, how in WAYS.items()
    for name, text in FILES.items()
    if name.endswith(how.suffixes) and how.save(text) != Way(prose=how.prose).save(text)
]
RECORD_WAYS = [
    *("byte-order mark", "UTF-16", "UTF-16, big-endian", "UTF-16 without a mark", "Shift-JIS"),
    *("Windows-1252", "CRLF", "CR", "no final newline"),
]


def saved(folder, how, names):
    """The sample, with these files saved in this way."""
    clean = Way(prose=how.prose)
    return write_files(
        folder, {name: (how if name in names else clean).save(text) for name, text in FILES.items()}
    )


@pytest.fixture(scope="module")
def clean_meaning(tmp_path_factory):
    return cache(lambda prose: meaning(saved(tmp_path_factory.mktemp("a"), Way(prose=prose), [])))


@pytest.mark.parametrize("prose", [JAPANESE, WESTERN])
def test_the_clean_files(clean_meaning, prose):
    found, half = clean_meaning(prose), Fraction(1, 2)
    assert found["values"] == [
        [-1, half, 2, -half, 3 * half, 3],
        [-1, half, 2, 3, -half, 3 * half, 3, 4],
        [
            {"points": -2, "toll": 3 * half, "side": "blue", "name": f"Town {prose}"},
            {"points": 12, "toll": half, "side": None, "name": "Spa"},
        ],
        [[2, -1], [5 * half, -2], [5 * half, -2], [half, -1]],
        [f"Onward {prose}", *[f"Charge {prose}"] * 3],
        ["0101", None, None, "0303"],
        [3, 3, 9 * half, 3, 2, 3, 3, 5 * half, 1],
        ["0103", "0202", "0302"],
        f"Wood {prose}",
        6,
    ]
    assert found["examples"] == (1, f"Example {prose}")
    assert found["prose"][:3] == [f"Sample {prose}", f"Rain {prose}", f"Field {prose}"]
    assert found["prose"][4][0][:3] == ("1.1", f"Combat {prose}", f"Prose {prose}")
    assert found["prose"][5:] == [[f"Why {prose}"] * 2, [f"0202 {prose}"]]
    assert not found["warnings"]


@pytest.mark.parametrize("way", WAYS)
def test_a_way_of_saving_changes_no_meaning(tmp_path, clean_meaning, way):
    names = [name for name, each in CASES if each == way]
    assert names
    found = meaning(saved(tmp_path, WAYS[way], names))
    if WAYS[way].encoding in ("cp932", "cp1252"):
        guessed = [name for name in names if not (tmp_path / name).read_bytes().isascii()]
        assert sorted(each.split(":")[0] for each in found["warnings"]) == sorted(guessed)
        found["warnings"] = []
    assert found == clean_meaning(WAYS[way].prose)


@pytest.mark.parametrize("way", [*RECORD_WAYS, "semicolons", "empty rows", "full-width brackets"])
def test_the_hash_in_a_record_stays(tmp_path, way):
    how, hashes = WAYS[way], []
    for names in [], [name for name in FILES if name.endswith(how.suffixes)]:
        folder = saved(tmp_path / str(len(names)), how, names)
        hashes.append(fingerprint(find_position(LoadedRuleset(folder), "start")))
    assert hashes[0] == hashes[1]


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".csv")])
def test_the_hash_changes_with_a_cell(tmp_path, name):
    folder = saved(tmp_path, Way(), [])
    before = fingerprint(find_position(LoadedRuleset(folder), "start"))
    changed = FILES[name].replace(".5", ".25").replace("true", "false")
    write_files(folder, {name: Way().save(changed)})
    assert fingerprint(find_position(LoadedRuleset(folder), "start"))["hash"] != before["hash"]


@pytest.mark.parametrize("way", RECORD_WAYS)
def test_a_record_that_was_saved_anew_plays_on(tmp_path, way):
    how, path = WAYS[way], tmp_path / "game.jsonl"
    assert how.suffixes == ANY
    ruleset = hexlex.load(saved(tmp_path / "game", how, []))
    game = ruleset.start("start")
    game.answer([5])
    game.save(path)
    path.write_bytes(how.save(path.read_text(encoding="utf-8")))
    record = read_record(path, hexlex.Limits())
    assert f"First {how.prose}" in record.header.data["position"]["files"][0]
    with RecordFile.reopen(record) as file:
        file.add({"fault": how.prose})
    assert read_record(path, hexlex.Limits()).fault == how.prose
    assert how.prose in path.read_bytes().decode(how.encoding)
