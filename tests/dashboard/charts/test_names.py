import altair as alt
import pandas as pd
import vl_convert

from offermap.dashboard.charts.names import plain_names, with_safe_names


def test_names_that_javascript_inherits_are_drawn_in_their_own_colours():
    names = ["constructor", "__proto__", "toString", "Sales"]
    table = pd.DataFrame({"name": names * 2, "x": [0] * 4 + [1] * 4, "y": range(8)})
    colours = alt.Scale(domain=names, range=["#111111", "#222222", "#333333", "#444444"])
    chart = alt.layer(alt.Chart(table).mark_line().encode(x="x:Q", y="y:Q", color=alt.Color("name:N", scale=colours)))
    safe = with_safe_names(chart)
    svg = vl_convert.vegalite_to_svg(safe.to_dict())
    assert svg.count('aria-roledescription="line mark"') == 4 and all(colour in svg for colour in colours.range)
    assert [plain_names(row)["name"] for row in safe.data[:4].to_dict("records")] == names
    assert chart.data["name"].tolist() == names * 2
