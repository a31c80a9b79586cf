"""The little that the browser itself must do: remember its user, and count a double click once."""

import json

import streamlit as st

from offermap.dashboard.components.actions import KEY_PREFIX
from offermap.dashboard.session.tab import BROWSER_COOKIE, LAST_COOKIE, Tab, last_cookie

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit starts it again

# The cookies are written again whenever the user comes back to a tab, so that a new tab opens on the project in use.
SCRIPT = """<script>
window.offermapCookies = %(cookies)s;
if (!window.offermapRemember) {
  window.offermapRemember = () => Object.entries(window.offermapCookies).forEach(([name, value]) => {
    document.cookie = `${name}=${value}; max-age=%(seconds)d; path=/; samesite=strict`;
  });
  for (const event of ["focus", "pointerdown"]) window.addEventListener(event, window.offermapRemember, true);
  window.addEventListener("click", (click) => {
    const acts = click.target.closest("[class*=st-key-%(prefix)s], [data-testid=stFormSubmitButton]");
    if (acts && click.detail > 1) click.stopPropagation();
  }, true);
}
window.offermapRemember();
</script>"""


def equip_browser(tab: Tab) -> None:
    cookies = json.dumps({BROWSER_COOKIE: tab.browser, LAST_COOKIE: last_cookie(tab)})
    with st.container(key="equipment"):
        st.html(
            SCRIPT % {"cookies": cookies, "seconds": COOKIE_SECONDS, "prefix": KEY_PREFIX}, unsafe_allow_javascript=True
        )
        _redraw_on_reconnection()


@st.fragment(run_every=24 * 3600)
def _redraw_on_reconnection() -> None:
    """After a lost connection, Streamlit redraws a page only if it has a fragment. If not, its buttons are dead."""
