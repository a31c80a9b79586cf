from offermap import analyse


def test_one_salary_gives_no_median(open_app, small_table):
    table = small_table[["title", "description"]].assign(salary="")
    table.loc[0, "salary"] = "$50,000 a year"
    lines = [line.value for line in open_app("pay", analyse(table)).main.markdown]
    assert any(line.startswith("**Too few offers state their pay to say**: 1 of") for line in lines)
