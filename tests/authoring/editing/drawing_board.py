"""A small ruleset to draw on, and an editor that reads it afresh for each edit."""

from hexlex.authoring.editing.edits import Editor
from hexlex.authoring.editing.maps import EditableMap
from hexlex.loading.ruleset import LoadedRuleset
from support import write_ruleset

RULES = """
    enum Terrain = clear, woods, town
    kind Place:
        terrain: Terrain = clear
        name: text = ""
        height: int = 0
    kind Edge:
        river: bool = false
        road: bool = false
    """
GRID = "grid: {columns: 4, rows: 4}\n"


class Desk:
    def __init__(self, folder, board=None, files=None, rules=RULES, manifest=""):
        if board is not None:
            write_ruleset(folder, rules, {"maps/m.yaml": board.encode()} | (files or {}), manifest)
        self.folder, self.editor = folder, Editor()

    @property
    def map(self):
        return EditableMap(LoadedRuleset(self.folder).require_sound(), "m")

    def do(self, name, *arguments):
        edited = self.map
        return self.editor.make(edited.ruleset, getattr(edited, name)(*arguments))

    def text(self, name="maps/m.yaml"):
        return (self.folder / name).read_bytes().decode()

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
