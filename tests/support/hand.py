"""A finger on a page or on the phone's frame, which counts its taps."""

import re
from contextlib import nullcontext

from renonce.adapters.wording.language import Language, speaking
from renonce.adapters.wording.terms import sentence, tr


class Hand:
    def __init__(self, page, url=None, language=Language.ENGLISH):
        self.page, self.language, self.taps = page, language, 0
        if url:
            page.goto(url)

    def find(self, label):
        with speaking(self.language):
            words = map(re.escape, sentence(tr(label)).split())
        text = re.compile(r"^\s*" + r"\s+".join(words) + r"(?![\w:])")
        return self.page.locator("main :is(a, button, label, summary):visible", has_text=text).first

    def tap(self, *labels):
        for label in labels:
            self.page.wait_for_load_state()
            assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            found = self.find(label)
            leaves = found.evaluate("tapped => tapped.matches('a, button')")
            with self.page.expect_navigation() if leaves else nullcontext():
                found.click()
            self.taps += 1

    def count(self, *labels):
        self.taps = 0
        self.tap(*labels)
        return self.taps
