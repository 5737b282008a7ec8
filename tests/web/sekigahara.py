"""A game with Japanese names, every kind of request, and text that looks like markup."""

from pathlib import Path

from support import write_ruleset

MARKUP = "<img src=x onerror=alert(1)>"

RULES = f"""
enum 陣営 = 東軍, 西軍
enum 天候 = 晴れ, 霧

kind 部隊:
    軍: 陣営
    兵: int
    var at: Place? = none
    var 敗走: bool = false

var 空: 天候 = 晴れ
var 得点: int = 0

[1] 手順 {MARKUP}
> 天候を引き、東軍が動く。{MARKUP}

procedure play():
    during turn "慶長五年 {MARKUP}":
        draw 札 from {{晴れ, 晴れ, 霧}}
        set 空 = 札
        note "{MARKUP}"
        offer 行軍, 射撃, 鬨(2) to 東軍
        choose some 先鋒 from {{u for u in 部隊 if u.軍 == 西軍}} by 西軍
            where count(先鋒) == 1 "先鋒は誰か"
        choose 陣形 from {{"鶴翼", "{MARKUP}"}} by 西軍 "陣形は"
    victory 東軍 if 得点 > 0 else 西軍

[2] 行軍
> 隣の空いた場所へ動く。

action 行軍(u from 部隊, to from neighbours(u.at)) by u.軍:
    set u.at = to

[2.1] 敵地
> 敵のいる場所には入れない。

forbid 行軍(u, to) when any(e.軍 != u.軍 for e in 部隊 at to)

[3] 射撃
> 二個の賽で十以上なら敗走させる。

action 射撃(target from {{u for u in 部隊 if u.軍 == 西軍}}, 弾 from 1..2) by 東軍:
    roll 賽 = 2d6
    if 賽 + 弾 - 1 >= 10:
        set target.敗走 = true

action 鬨(声 from 1..3) by 東軍:
    set 得点 += 声
"""
FILES = {
    "maps/美濃.yaml": """
        areas: [桃配山, 関ケ原, 笹尾山, 松尾山]
        edges:
          - along: [桃配山, 関ケ原, 笹尾山]
          - along: [関ケ原, 松尾山]
        """,
    "scenarios/決戦.yaml": """
        title: 九月十五日
        map: 美濃
        pieces:
          家康: {kind: 部隊, 軍: 東軍, 兵: 3, at: 桃配山}
          三成: {kind: 部隊, 軍: 西軍, 兵: 2, at: 笹尾山}
          秀秋: {kind: 部隊, 軍: 西軍, 兵: 1, at: 松尾山}
          秀忠: {kind: 部隊, 軍: 西軍, 兵: 3}
        """,
    "examples/初手.yaml": f"""
        title: 家康、前へ {MARKUP}
        scenario: 決戦
        steps:
          - do: 行軍(家康, @関ケ原)
            expect: {{家康.at: 関ケ原}}
        """,
}


def write_sekigahara(folder: Path) -> Path:
    return write_ruleset(folder, RULES, FILES, "players: 陣営\n")
