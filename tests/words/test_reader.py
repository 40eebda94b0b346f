import gzip
import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder_teach import BadInput, load_words
from ladder_teach.words import loading
from ladder_teach.words.formats import raw

WORDS = ["cold", "cord", "nan", "null", "table", "word"]
TITLE = "Club word list (2019). 279,496 words.\n"


def each(line, words=WORDS):
    return "".join(
        line.format(w=word, W=word.upper(), T=word.title(), n=5000 + 7 * n) + "\n"
        for n, word in enumerate(words)
    )


LINES = [
    "{w}",
    "{W}",
    "{T}",
    "  {w} \t",
    "{w}\n",
    "{w} # checked",
    '"{w}"',
    '"{w}",',
    "- {w}",
    "* {w}",
    "{W} to fasten with a cord [v -ED]",
    "{W} chilly, icy; frozen",
    "{w} to fasten with a cord",
    "{T}: a kind of thing",
    "{w} - thing",
    "{w} (noun) thing",
    "{W}\tto fasten, with a cord; to bind",
    '{w}\t"an unclosed quote',
    "{w}\tx{w}x",
    "{w} {n}",
    "{w} 1,{n}",
    "{w}:{n}",
    "{w}\t{n}",
    "  {n} {W}",
    "1,{n} {w}",
    "{n}. {w}",
    "{n}) {w}",
    "{n} {w} 0.5",
    "{w},{n}",
    "{n};{w};0,5",
    "{n},noun,{w}",
    '"{w}","a thing, or\nanother thing"',
    "| {w} | {n} |",
    "{w}*2,2,3",
    "{w}+,,1",
    "{w} ,,2",
]
FILES = [
    ("a.txt", "# mine\n" + each("{w}").strip()),
    ("a.txt", "Farm animals\n=======\n" + each("{w}")),
    ("a.txt", "Animals:\n" + each("{w}")),
    ("a.txt", "word count\n" + each("{w} {n}")),
    ("a.txt", "rank word\n" + each("{n} {w}")),
    ("a.txt", "COLD\nCORD to fasten\nNAN\nNULL\nTABLE\nWORD\n"),
    ("a.txt", each("{w}", reversed(WORDS))),
    ("a.txt", " ".join(WORDS)),
    ("a.txt", TITLE + " ".join(WORDS)),
    ("a.txt", "cold cord nan\nnull table word\n"),
    ("a.txt", ",".join(f'"{word.upper()}"' for word in WORDS)),
    ("a.txt", ", ".join(WORDS * 20_000)),
    ("a.txt", "cold, cord, nan, null,\ntable, word\n"),
    ("a.py", f"WORDS = {WORDS}\n"),
    ("a.csv", "word\n" + each("{w}")),
    ("a.csv", "Words\n" + each("{w}")),
    ("a.csv", "word,count\n" + each("{w},{n}")),
    ("a.csv", "sep=;\nWord;Count\n" + each("{w};{n}") + ";\n"),
    ("a.csv", TITLE.replace(",", "") + ",\nword,count\n" + each("{w},{n}")),
    ("a.csv", "word,count\n" + each("{w},1") + "Total,6\n"),
    ("a.csv", each("{w},{n}", reversed(WORDS))),
    ("a.csv", each("{w},a unit of language", reversed(WORDS))),
    ("a.csv", "word,definition\n" + each("{w},a kind of thing")),
    ("a.csv", "cold,#DIV/0!\n" + each("{w},{n}", WORDS[1:])),
    ("a.csv", "cold,about 5\n" + each("{w},{n}", WORDS[1:])),
    ("a.csv", "Entry,Figures\nword,count\n" + each("{w},{n}")),
    ("a.csv", TITLE.replace(",", "") + "word\n" + each("{w}")),
    ("a.csv", "```csv\nword\n" + each("{w}") + "```\n"),
    ("a.csv", "#N/A,cold\n" + each("{n},{w}", WORDS[1:])),
    ("a.csv", "french,word\n" + each("x{w},{w}")),
    ("a.csv", "#,thing,seen\n" + each("{n},{w},2019-01-02")),
    ("a.tsv", "rank\tlemma\tpos\n" + each("{n}\t{w}\tn")),
    ("a.json", json.dumps(WORDS + [None, True, 5])),
    ("a.json", json.dumps(dict.fromkeys(WORDS, 1), indent=2)),
    ("a.json", json.dumps({word: ["a meaning"] for word in WORDS})),
    ("a.json", json.dumps({word: {"count": 1} for word in WORDS})),
    ("a.json", json.dumps([{"pos": "noun", "word": word} for word in WORDS])),
    ("a.json", json.dumps([[word, 1] for word in WORDS])),
    ("a.json", json.dumps({"title": "Mine", "tags": ["club"], "words": WORDS})),
    ("a.json", json.dumps({"4": WORDS[:2], "5": WORDS[2:]})),
    ("a.jsonl", each('{{"word": "{w}"}}')),
    ("a.dic", "6\n\tA comment\n another\n" + each("{w}/SMRYTP")),
    ("a.dat", '* File "words.dat"\n' + each("{w}*") + "* End of file\n"),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", **options):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / name).write_bytes(data)
        return load_words(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("title", ["", TITLE, "My spellings\n\n"])
@pytest.mark.parametrize("line", LINES)
def test_each_kind_of_line_gives_the_clean_list(read, title, line):
    assert list(read(title + each(line))) == WORDS


@pytest.mark.parametrize("name, text", FILES, ids=lambda value: value[:30])
def test_each_kind_of_file_gives_the_clean_list(read, name, text):
    assert list(read(text, name)) == WORDS


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
def test_encodings_and_line_ends(read, encoding, end):
    for words in (WORDS, ["cold", "maß", "été"]):
        assert list(read(end.join(words).encode(encoding))) == words


def test_letters_of_other_alphabets_count_as_one(read):
    words = read(unicodedata.normalize("NFD", "ÉTÉ\nôté\nMaß\nmal\nКІТ\nкит\nकिताब\n"))
    assert words.neighbors("été") == ["ôté"]
    assert words.neighbors("mal") == ["maß"]
    assert words.neighbors("кіт") == ["кит"]
    assert "किताब" in words


def test_the_user_is_told_how_many_were_skipped_and_why(read, caplog):
    words = read(each("{w}") + "Cole's\nit’s\nx-ray\nb2b\nice cream\n" + "a" * 101)
    assert list(words) == WORDS
    assert [note.split(", such")[0] for note in words.notes] == [
        "Skipped 2 entries with an apostrophe",
        "Skipped 1 entry with a hyphen",
        "Skipped 1 entry with a digit",
        "Skipped 1 entry of several words",
        "Skipped 1 entry of over 100 letters",
    ]
    assert caplog.messages == [f"list.txt: {note}" for note in words.notes]


@pytest.mark.parametrize(
    "text",
    [
        "1. cat 2. cot 3. dog 4. dot",
        "My list\n1) cat, 2) cot\n1) dog, 2) dot",
        "1. cat\t3. dog\n2. cot\t4. dot\n",
        "1\tcat\t3\tdog\n2\tcot\t4\tdot\n",
        "1 cat    4 dot\n2 cot\n3 dog   5 cat\n",
        "cat -> cot -> dot -> dog",
        "1. cat → cot\n2. dot → dog\n",
        "Key: cat-->cot-->dot\nKey: dot => dog.",
    ],
)
def test_lines_of_several_items_are_read_whole(read, text):
    assert list(read(text)) == ["cat", "cot", "dog", "dot"]


@pytest.mark.parametrize(
    "text",
    [
        "Animals: cat, dog, pig\nColours: red, tan\nThings: cup, hat, pot\n",
        "Animals: cat, dog, pig\n",
        "Animals: pig, cat or dog\nColours: red, tan, or blue\n",
        "Animals (pig, cat)\nColours (red, tan)\n",
        '{"Animals": "pig, cat", "Food": "ham, jam"}',
        "Animals - cat dog pig\nColours - red tan\n",
        "animals\tcat\tpig\ncolours\tyellow\tgreen\n",
        "cat\ncot\ndog\nhat: pig pot\n",
        "cat 1 pig 7\ncot 2 red 9\ndog 3 tan 14\n",
        "cat -> piglet, pig\ncot -> cradle\n",
        "1. cat - pig\n2. dog - hen\n",
        "cat (1) pig (2)\ndog (3) hen (4)\n",
    ],
)
def test_words_beside_the_entries_are_read_or_named(read, text):
    words = read(text)
    assert "pig" in words or any(note.startswith("Read ") for note in words.notes)


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("top", ["term\n", "Cold\n\n", "ENTRY\n", "Animals\n=======\n", "mot\n"])
def test_a_lone_first_word_is_a_word(read, name, top):
    first = top.split()[0].lower()
    assert list(read(top + "card\ncord\n", name)) == sorted([first, "card", "cord"])


def test_a_heading_is_no_entry(read):
    for name, text in [("a.csv", "word\ncord\ncold\n"), ("a.txt", "WORD\ncord\ncold\n")]:
        assert list(read(text, name)) == ["cold", "cord"]
    assert list(read("word\ncord\ncold\n")) == ["cold", "cord", "word"]
    assert list(read("word,count\ncold,1\ncord,2\n", "a.csv")) == ["cold", "cord"]


def test_a_damaged_byte_is_named_as_the_cause(read):
    words = read("cold\ncord\nété\n".encode() + b"caf\xe9\n")
    assert list(words) == ["café", "cold", "cord"]
    assert "not UTF-8" in words.notes[0] and "Skipped 1 entry" in words.notes[1]


def test_names_are_left_out_on_request(read):
    assert list(read("Cole\ncold\ncord\n")) == ["cold", "cole", "cord"]
    assert list(read("Cole\ncold\ncord\n", skip_names=True)) == ["cold", "cord"]
    assert list(read("COLD 1\nCORD 2\n", skip_names=True)) == ["cold", "cord"]


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.txt", "", "no words"),
        ("a.txt", "\n\n# nothing\n", "no words"),
        ("a.txt", TITLE, "no words"),
        ("a.txt", "12\n13\n", "with a digit"),
        ("a.json", "[]", "no words"),
        ("a.csv", "word,count\n", "no words"),
        ("a.csv", "cold,froid\nwarm,chaud\ncat,chat\n", "both hold words"),
        ("a.txt", "warm sunny\ncat feline\ncold icy\n", "several words"),
        (
            "a.txt",
            "It was late, and the\nrain had set in. We\nwalked to the inn.\nA dog barked.",
            "several",
        ),
        ("a.json", '["cold",\n"cord"', "line 2"),
        ("a.json", "[" * 100_000, "too deeply"),
        ("a.json", '{"easy": ["cat"], "hard": ["emu"]}', "several lists"),
        ("a.json", '[{"en": "cat", "fr": "chat"}]', "both hold words"),
        ("a.xlsx", b"PK\x03\x04", "spreadsheet"),
        ("a.gz", gzip.compress(b"cold", mtime=0), "compressed"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ("a.txt", "кіт\nкит\n".encode("utf-16-le"), "UTF-16 with no byte-order mark"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
        read(content, name)


def test_a_wrong_source_lists_the_bundled_names(tmp_path):
    for source in ("comon", "", tmp_path, "a\0b", "x" * 5000):
        with pytest.raises(BadInput, match="notes, everyday, common, large"):
            load_words(source)
    for source in (None, 5, b"cat", [1, 2]):
        with pytest.raises(BadInput):
            load_words(source)


def test_input_past_a_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(loading, "MAX_ENTRIES", 5)
    for too_many in (lambda: read(each("{w}")), lambda: load_words(iter(lambda: "cat", None))):
        with pytest.raises(BadInput, match="limit of 5 entries"):
            too_many()
    monkeypatch.setattr(raw, "MAX_BYTES", 5)
    with pytest.raises(BadInput, match="limit of .* MB"):
        read("cold cord")


@given(
    text=st.text("abW 1,;\t\n\"#*/[]{}:=.-|é'", max_size=40), name=st.sampled_from(["a", "a.csv"])
)
def test_any_text_gives_clean_words_or_a_refusal(tmp_path_factory, text, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(text, encoding="utf-8")
    try:
        words = list(load_words(path))
    except BadInput as problem:
        assert str(problem).startswith(f"{path}: ")
    else:
        assert words and all(word.isalpha() and word.islower() for word in words)


def test_knuths_file_gives_his_words(shared):
    plain = (shared / "words" / "sgb-words.txt").read_text(encoding="ascii").split()
    words = load_words(shared / "words" / "words.dat")
    assert (list(words), words.notes) == (sorted(plain), ())


@pytest.mark.parametrize(
    "name, encoding",
    [
        ("dict/american-english", "utf-8"),
        ("dict/swedish", "latin-1"),
        ("dict/french", "utf-8"),
        ("dict/ngerman", "utf-8"),
        ("hunspell/en_US.dic", "utf-8"),
    ],
)
def test_system_lists(read, name, encoding):
    path = Path("/usr/share", name)
    if not path.is_file():
        pytest.skip(f"{path} is not installed")
    lines = path.read_bytes().splitlines(keepends=True)
    sample = b"".join(lines[:: len(lines) // 80_000 + 1])  # The longest have 350,000.
    entries = (line.split("/")[0].lower() for line in sample.decode(encoding).splitlines())
    words = read(sample, path.name)
    assert set(words) == set(filter(str.isalpha, entries))
    assert any("inflected" in note for note in words.notes) == name.endswith(".dic")
