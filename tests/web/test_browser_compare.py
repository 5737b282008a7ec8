"""The Compare panel in a real browser, and what its requests turn down."""

from playwright.sync_api import expect

from web.serving import edit


def test_an_edit_is_compared_on_the_map(serve, visit, ford):
    tab = visit(serve(ford), "#compare")
    expect(tab("#compare option")).to_have_text(["With the option mud"])
    edit(next(ford.glob("rules/2-*")), "when u.mounted despite", "when false despite")
    expect(tab("#compare option")).to_have_count(2)
    tab("#compare select").select_option("Changes since the server started")
    tab("#compare button", "Compare").click()
    expect(tab("#compare")).to_contain_text("its code changed, but not its prose")
    tab("#compare .ruling").first.click()
    expect(tab("#compare .now")).to_contain_text("b3 cannot step")
    expect(tab("#compare .was")).to_contain_text("b3 can step")
    expect(tab("#overlays")).to_contain_text("\N{MINUS SIGN}")
    expect(tab.counter("b3")).to_be_visible()


def test_the_page_can_name_no_folder(serve, ford):
    site = serve(ford)
    assert site.post("compare/run", comparison=str(ford)).status_code == 422
    assert site.post("compare/ruling", comparison=1, ruling=0).status_code == 422
