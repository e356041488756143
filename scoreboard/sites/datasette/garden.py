"""Writes garden.db and metadata.json, and prints the truth about them."""

import json
import random
import sqlite3
from pathlib import Path

WORDS = ["frond", "spore", "root", "shade", "water", "moss", "light", "soil", "stem", "leaf", "rhizome", "winter"]
SCHEMA = """
create table families(id integer primary key, name text);
create table plants(
    id integer primary key, name text, family integer references families(id),
    light text, soil text, height integer, leaflet text
);
create view tall as select name, height from plants where height > 80;
"""
QUERIES = {
    "shady": "select name from plants where light = 'shade'",
    "counts": "select soil, count(*) from plants group by 1",
    "broken": "select colour from plants",
}
DEAD_LINKS = {
    "deleted-table": "/garden/gone_table",
    "dead-anchor": "/garden#no-such-part",
    "redirect-chain": "/old",
    "deleted-row": "/garden/plants/9999",
    "staging-link": "http://staging.fern.test/",
}


def plant(number: int) -> tuple[object, ...]:
    return (
        number,
        " ".join(random.sample(WORDS, 3)),
        random.randint(1, 8),
        random.choice(["sun", "shade", "half"]),
        random.choice(["clay", "sand", "peat"]),
        random.randrange(10, 110, 10),
        "http://localhost:8096/leaflets/gone.pdf" if number == 133 else None,  # on the table's second page
    )


random.seed(1)
with sqlite3.connect("garden.db") as db:
    db.executescript(SCHEMA)
    db.executemany("insert into families values (?, ?)", enumerate(WORDS[:8], 1))
    db.executemany("insert into plants values (?, ?, ?, ?, ?, ?, ?)", map(plant, range(1, 151)))
description = '<img src="/gone.png" alt="logo">' + "".join(f' <a href="{url}">see</a>' for url in DEAD_LINKS.values())
metadata = {"title": "Fern data", "description_html": description, "databases": {"garden": {"queries": QUERIES}}}
Path("metadata.json").write_text(json.dumps(metadata))

for name, url in DEAD_LINKS.items():
    print("fault", name, "*", url)
print("fault dead-image * /gone.png")
print("fault dropped-column * /garden/broken")
print("fault dead-link-in-cell * /leaflets/gone.pdf")

print("page /\npage /garden /")
for name in "families", "plants", "tall", "shady", "counts":
    print(f"page /garden/{name} /garden")
for table in "families", "plants":
    for (row,) in db.execute(f"select id from {table}"):
        print(f"page /garden/{table}/{row} /garden/{table}")
