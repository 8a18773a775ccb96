def test_flags_change_the_reading(workbench, write):
    path = write("t.csv", "a;b;c\n1,250;01/02/2024;7\n-9;01/03/2024;8\n")
    flags = ["--decimal", "point", "--date-order", "day-first", "--missing=-9", "--type", "c=nominal"]
    described = workbench("describe", path, *flags, "--json")
    a, b, c = described["attributes"]
    assert (a["mean"], a["missing"], b["max"], c["type"]) == (1250, 1, "2024-03-01", "nominal")
    assert described["reading"]["separator"] == ";"
    assert workbench("describe", path, "--no-header", "--json")["rows"] == 3


def test_an_ambiguous_file_names_the_flag(workbench, write):
    path = write("t.json", '{"a": [{"x": 1}], "b": [{"y": 2}, {"y": 3}]}')
    assert '--table "a"' in workbench("describe", path, refused=True)
    assert "2 rows" in workbench("describe", path, "--table", "b")


def test_wrong_settings_are_refused_plainly(workbench, write):
    path = write("t.csv", "size,b\n1,2\n")
    assert "no type called “real”" in workbench("describe", path, "--type", "size=real", refused=True)
    assert "Did you mean “size”" in workbench("describe", path, "--type", "sise=text", refused=True)
    assert "no encoding" in workbench("describe", path, "--encoding", "morse", refused=True)
