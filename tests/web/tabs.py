"""A tab of the workbench, and the things that a person does in it."""

from __future__ import annotations

from playwright.sync_api import Locator, Page, expect

from web.serving import Site

_MOST_LOOKS = 20
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Tab:
    def __init__(self, page: Page, site: Site, address: str) -> None:
        self.page = page
        self.faults: list[str] = []
        self._site = site
        page.on("pageerror", lambda failure: self.faults.append(failure.stack or failure.message))
        page.on("dialog", lambda dialog: self.faults.append(f"a script said {dialog.message}"))
        page.on("console", self._read_console)
        page.on("request", self._check_request)
        page.goto(site.url + address)
        self.prompt = self("#question h2")

    def _read_console(self, message) -> None:
        is_objection = "status of 409" in message.text or "status of 422" in message.text
        if message.type == "error" and not is_objection:
            self.faults.append(message.text)

    def _check_request(self, request) -> None:
        if not request.url.startswith((self._site.url, "data:", "blob:")):
            self.faults.append(f"it asked for {request.url}")

    def __call__(self, selector: str, text: str | None = None) -> Locator:
        return self.page.locator(selector, has_text=text)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def counter(self, piece: str) -> Locator:
        return self(f'#counters [data-piece="{piece}"]')

    def line(self, text: str) -> Locator:
        return self(".line", text).first

    def middle(self, thing: Locator) -> tuple[float, float]:
        for _ in range(_MOST_LOOKS):  # A counter has no box just as it is drawn again.
            self.page.evaluate(_TWO_FRAMES)  # The view follows a change of the map's size.
            if box := thing.bounding_box():
                break
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place(self, name: str) -> tuple[float, float]:
        return self.middle(self(f'#ground [data-place="{name}"]'))

    def click_place(self, name: str) -> None:
        self.page.mouse.click(*self.place(name))

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def enter(self, text: str) -> None:
        """Types into whatever has the keyboard."""
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def asks(self, prompt: str) -> None:
        expect(self.prompt).to_have_text(prompt)

    def has(self, piece: str, at: str) -> None:
        expect(self.counter(piece)).to_have_attribute("data-at", at)

    def odds(self) -> dict[str, str]:
        expect(self("table.odds")).to_be_visible()
        names, chances = (
            self(f"table.odds {each}").all_inner_texts() for each in ("th", "th + td")
        )
        return dict(zip(names, chances, strict=True))

    def marked(self, look: str) -> set[str]:
        marks = self(f"#marks .{look}")
        return set(marks.evaluate_all("all => all.map(each => each.dataset.mark)"))

    def download(self, name: str):
        with self.page.expect_download() as coming:
            self.button(name).click()
        return coming.value
