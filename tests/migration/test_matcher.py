from articles import words

from linkspider.extractors.sketch import sketch_of
from linkspider.migration.matcher import Matcher
from linkspider.migration.profile import Profile

OTHERS = [(f"/other-{name}", f"Other {name}", words(name)) for name in ("x", "y", "z", "w")]


def site(pages, theme):
    return [
        Profile(
            f"https://example.com{path}",
            title and f"{title} - {theme}",
            sketch=sketch_of(text and f"{text} {words(theme)}"),
        )
        for path, title, text in [*pages, *OTHERS]
    ]


def matcher(old, new):
    return Matcher(site(old, "Old"), site(new, "New"))


def test_content_alone_finds_a_page():
    assert matcher([("/a", "One", words(1))], [("/b", "Two", words(2)), ("/c", "Three", words(1))]).match(0) == 1


def test_a_shared_theme_or_title_is_no_match():
    assert matcher([("/a", "One", "")], [("/b", "Two", "")]).match(0) is None
    assert matcher([("/a", "Overview", words(1))], [("/b", "Overview", words(2))]).match(0) is None
    assert Matcher(site([("/a", "One", "few")], "Same"), site([("/b", "Two", "some")], "Same")).match(0) is None


def test_a_deleted_page_does_not_get_its_similar_sibling():
    create, drop = f"{words(1)} {words(2, 30)}", f"{words(1)} {words(3, 30)}"
    found = matcher([("/a", "Create", create), ("/b", "Drop", drop)], [("/c", "Drop", drop)])
    assert (found.match(0), found.match(1), found.is_same(1, 0)) == (None, 0, True)


def test_twins_are_told_apart_by_their_folders_or_not_at_all():
    old = [("/v1/intro", "Intro", words(1)), ("/v2/intro", "Intro", words(1))]
    found = matcher(old, [("/docs/v2/intro", "Intro", words(1)), ("/docs/v1/intro", "Intro", words(1))])
    assert (found.match(0), found.match(1)) == (1, 0)
    assert matcher(old, [("/x", "Intro", words(1)), ("/y", "Intro", words(1))]).match(0) is None


def test_a_title_that_several_old_pages_had_is_no_match():
    old = [Profile(f"https://example.com/{name}", "Prices", hash) for hash, name in enumerate(["a", "b"], 1)]
    assert Matcher(old + site([], "Old"), site([("/c", "Prices", words(1))], "New")).match(0) is None


def test_a_bare_url_is_found_by_its_name_in_a_path_or_a_title():
    old = [("/2020/01/Rye_Bread.html", "", ""), ("/spelt-rolls/", "", ""), ("/news/page/2/", "", "")]
    new = [
        ("/blog/rye-bread/", "Rye", words(1)),
        ("/n/7", "Spelt rolls", words(2)),
        ("/shop/page/2/", "Shop", words(3)),
    ]
    assert list(map(matcher(old, new).match, range(3))) == [0, 1, None]


def test_a_file_is_found_by_its_name_and_size_and_is_no_page():
    def file(path, size, kind="image/png"):
        return Profile(f"https://example.com{path}", content_type=kind, size=size)

    new = [file("/x/map.png", 7), file("/y/map.png", 9), file("/z/other.png", 5), file("/logo.png/", 0, "text/html")]
    found = Matcher([file("/map.png", 9), file("/gone.png", 5), file("/logo.png", 3)], new)
    assert list(map(found.match, range(3))) == [1, None, None]
    assert (found.is_same(0, 0), found.is_same(0, 1)) == (False, True)


def test_another_title_alone_does_not_make_a_page_wrong():
    old, new = [("/a", "One", ""), ("/b", "Two", "")], [("/c", "Retitled", words(1)), ("/d", "Two", words(2))]
    found = matcher(old, new)
    assert (found.is_same(0, 0), found.is_same(0, 1), found.is_same(1, 0)) == (None, False, False)


def test_the_next_part_of_a_series_is_a_wrong_page():
    parts = [(f"/{number}", f"How to bake rye bread, part {number}", "") for number in (1, 2)]
    found = matcher(parts, [(f"/new-{path[1]}x", title, words(path)) for path, title, _ in parts])
    assert (found.is_same(0, 0), found.is_same(0, 1)) == (True, False)


def test_a_deleted_product_does_not_get_its_new_sibling():
    toasters = [(f"/{colour}", f"Toaster {colour}", words(2)) for colour in ("red", "blue")]

    def match(old_title, new_title):
        return matcher([("/a", old_title, words(1)), *toasters], [("/b", new_title, words(1)), *toasters]).match(0)

    assert match("Steel kettle red", "Steel kettle blue") is None
    assert match("Steel kettle K200", "Steel kettle K300") is None
    assert match("Steel kettle red", "Stainless kettle red") == 0


def test_a_namesake_is_no_rival_of_a_page_with_the_wording():
    half = f"{words(1, 40)} {words(2, 40)}"
    found = matcher(
        [("/trim", "Trim", words(1))], [("/video/Trim", "Trim", words(3)), ("/text/Trim", "text.Trim", half)]
    )
    assert (found.match(0), found.is_proved(0, 1), found.is_proved(0, 0)) == (1, True, False)


def test_two_pages_without_words_are_not_proved_to_be_one():
    old, new = (Profile(f"https://example.com/{name}", content_hash=7) for name in ("film", "clip"))
    assert not Matcher([old], [new]).is_proved(0, 0)


def test_content_proves_nothing_against_a_namesake_that_keeps_the_folder():
    new = [("/src/ppc64/vsx", "vsx", words(1)), ("/src/ppc/vsx", "vsx", words(2))]
    found = matcher([("/old/ppc/vsx", "vsx", words(1))], new)
    assert (found.match(0), found.is_proved(0, 0)) == (0, False)
    assert matcher([("/old/arm/vsx", "vsx", words(1))], new).is_proved(0, 0)
