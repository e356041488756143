import gzip
import zipfile

import openpyxl
import pytest

from linkspider import OptionError
from linkspider.inputs.starts import Starts
from linkspider.inputs.url_list import read_start_file
from linkspider.migration.old_list import ANY_ORIGIN
from linkspider.migration.old_option import read_old

A, B, C, D = (f"https://example.com/{name}" for name in "abcd")
PAGES_CSV = f"""url,verdict,reason,status,final_url,redirects,depth,parent,section,title,content_type,internal
{A},ok,,200,{A},0,0,,1,First,text/html,True
mailto:a@example.com,skipped,scheme,,mailto:a@example.com,0,1,{A},,,,False
http://,broken,invalid_url,,http://,0,1,{A},,,,False
https://example.org/,ok,,200,https://example.org/,0,1,{A},,Partner,text/html,False
{A}?delete=1,skipped,action,,{A}?delete=1,0,1,{A},,,,True
{B},broken,not_found,404,{B},0,1,{A},,,text/html,True
{C}.css,ok,,200,{C}.css,0,1,{A},,,text/css,True
{D}.pdf,ok,,200,{D}.pdf,0,1,{A},,,application/pdf,True
"""


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, name="old.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        old = read_old(str(tmp_path / name), Starts(), tmp_path / "out")
        return {entry.url.removeprefix(ANY_ORIGIN): entry.expected.removeprefix(ANY_ORIGIN) for entry in old.urls}

    return saved_and_read


@pytest.mark.parametrize("name", ["old.txt", "old.csv"])
@pytest.mark.parametrize(
    "content",
    [
        f"{A},{C}\n{B},{D}\n",
        f"{A} {C}\n{B}   {D} 301\n",
        f"Redirect plan\n\nOld URL;New URL\r\n{A};{C}\r\n;\r\n{B};{D}\r\n".encode("utf-16"),
        f"```csv\nold,new\n`{A}`,{C}\n{B},{D}\n```\n",
        f"new,old\n{C},{A}\n{D},{B}\n",
        f"Vorher\tNachher\n{A}\t{C}\n{B}\t{D}\n",
        f"Owner,From,Visits,To\nAnn,{A},3,{C}\nBo,{B},4,{D}\n",
        f"OldUrl,NewUrl,Status,Notes\n{A},{C},301,done\n{B},{D},404,\n",
        f"Page title,Current URL,Proposed URL\nOne,{A},{C}\nTwo,{B},{D}\n",
        f"URL (new),URL (old),Owner\n{C},{A},Ann\n{D},{B},Bo\n",
        f"URL,Redirect URL\n{A},{C}\n{B},{D}\n",
        f"source,target,regex,code\n{A},{C},0,301\n{B},{D},0,302\n",
        f"Nachher,Vorher\n{C},{A}\n{D},{B}\n",
        f"old,new\n{A},{C}\n/x,410\n{B},{D}\n",
        f"{A} {C}\n/x 410\n/y /404.html 404\n{B} {D}\n",
    ],
)
def test_two_columns_are_old_and_new_urls(read, content, name):
    assert read(content, name) == {A: C, B: D}


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\n{B}\n{A}#part\n",
        f"Top pages,Clicks,Impressions,CTR,Position\n{A},10,200,5%,3.1\n{B},1,20,5%,9\n",
        f"URL,Last crawled\n{A},2024-01-31\n{B},2024-02-01\n",
        f"Address,Canonical Link\n{A},{C}\n{B},{D}\n",
        f"Address,Status Code,Redirect URL,Title\n{A},200,,One\n{C},404,,\n{B},301,{D},\n{D},410 Gone,,\n",
        f"Landing page,Sessions\n{A},9\n(not set),4\n{B},2\n(other),1\n",
        f"referrer,url\n{C},{A}\n{D},{B}\n",
        f'<?xml version="1.0"?><urlset><url><loc>{A}</loc></url><url><loc>{B}</loc></url></urlset>',
        f"<urlset><url><loc>{A}</loc></url><url><loc>{B}</loc></url></urlset>".encode("utf-16"),
        gzip.compress(f"<urlset><url><loc>{A}</loc></url><url><loc>{B}</loc></url></urlset>".encode(), mtime=0),
    ],
)
def test_other_columns_expect_nothing(read, content):
    assert read(content) == {A: "", B: ""}


@pytest.mark.parametrize("name", ["old.txt", "old.csv"])
def test_paths_stand_for_urls(read, name):
    assert read("/a b\n/é?p=1,2\n" if name == "old.txt" else '/a b\n"/é?p=1,2"\n', name) == {
        "/a%20b": "",
        "/%C3%A9?p=1,2": "",
    }
    assert read("/a,/c\n/b,\n", name) == {"/a": "/c", "/b": ""}
    assert read("/a,/c\n", name) == {"/a": "/c"}
    assert read(f"{A},{C}\n", name) == {A: C}


def test_our_own_pages_csv(read, tmp_path):
    assert read(PAGES_CSV) == {A: "", f"{D}.pdf": ""}
    assert read_start_file(str(tmp_path / "old.csv")) == [A, B, f"{C}.css", f"{D}.pdf"]


def test_search_consoles_workbook(read, tmp_path):
    book = openpyxl.Workbook()
    for name, rows in {
        "Queries": [["Top queries"], ["example.com"]],
        "Pages": [["Top pages", "Clicks"], [A, 3]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "old.xlsx")
    assert read(None, "old.xlsx") == {A: ""}


@pytest.mark.parametrize(
    ("pages", "queries"),
    [
        ("Die häufigsten Seiten", "Häufigste Suchanfragen"),
        ("Pages les plus populaires", "Requêtes les plus fréquentes"),
    ],
)
def test_search_consoles_zip_file_in_any_language(read, tmp_path, pages, queries):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        export.writestr("1.csv", f"{queries},Klicks\nexample.com,9\nfarn kaufen,3\n")
        export.writestr("2.csv", f"{pages},Klicks\n{A},9\n{B},3\n")
        export.writestr("3.csv", f"Filter,Wert\nSuchtyp,Web\nSeite,{C}\nDatum,Letzte 3 Monate\n")
    assert read(None, "export.zip") == {A: "", B: ""}
    assert read_start_file(str(tmp_path / "export.zip")) == [A, B]


def test_a_pass_counts_the_rows_that_were_left_out(folder, crawl, tmp_path):
    (tmp_path / "old.csv").write_text("URL,Status\n/,200\n/a,404\n/b,410\n")
    done = crawl(folder({"index.html": "Home"}), old="old.csv")
    assert (done.status, done.summary["left_out"]) == (0, {"listed_as_gone": 2})
    assert "Left out: 2 old URLs listed as gone." in done.stdout + done.stderr


def test_a_saved_index_finds_its_sitemaps_beside_it(read, tmp_path):
    (tmp_path / "posts.xml").write_text(f"<urlset><url><loc>{A}</loc></url></urlset>")
    assert read(f"<sitemapindex><sitemap><loc>{B}/posts.xml</loc></sitemap></sitemapindex>", "index.xml") == {A: ""}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"old,new\n{A},{C}\n{B},to do\n", "line 3: 'to do' is no URL"),
        (f"Type,Source,Destination,Anchor\nHyperlink,{A},{C},One\n", "looks like an export of links"),
        (f"Referring page URL,Domain rating,Target URL\n{C},50,{A}\n", "looks like an export of links"),
        (f"Type,Source,Destination\nHyperlink,{A},{C}\n", "'source' and 'destination' hold URLs, but nothing shows"),
        (f"URL,Owner,Wunsch,Visits\n{A},Ann,{C},3\n", "'url' and 'wunsch' hold URLs"),
        (f"{A},{C}\n{B},{C}\n{A},{D}\n", "line 1 and line 3 give one old URL two new ones"),
        (f"Old URL,New URL\n{A},to do\n", "line 2: 'to do' is no URL"),
        ("/blog/* /news/:splat\n", "line 1: .* is a pattern"),
        (f"URL,Status\n{A},404\n", "by their status, all its URLs were gone"),
        (f"<urlset><url><loc>{A}</loc>", "cannot be read as a sitemap"),
        ("\n", "holds no URL"),
        (None, "no file or folder"),
    ],
)
def test_a_fault_is_named(read, content, message):
    with pytest.raises(OptionError, match=f"old: .*{message}"):
        read(content)


def test_a_damaged_crawl_is_named(read):
    with pytest.raises(OptionError, match=r"old: .*damaged"):
        read("SQLite format 3\0 cut short", "crawl.sqlite")
