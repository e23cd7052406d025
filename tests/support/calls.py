"""A director who answers the questions at a terminal, or on the pages with no browser."""

import html
import io
import re
from urllib.parse import urljoin

CONTRACT = {"level": "4", "strain": "S", "doubling": ""}


class Keyboard(io.StringIO):
    def isatty(self):
        return True


class Director:
    """Reads each page as it comes, and can tap only what it offers."""

    def __init__(self, client):
        self.client = client

    def see(self, response):
        while response.status_code == 303:
            response = self.client.get(response.headers["location"])
        self.url, self.text, self.status = str(response.url), response.text, response.status_code
        assert not re.search(r"[\w>] \?[ .,]|`", re.sub("<[^>]+>", "", self.text))
        return self

    def go(self, path):
        return self.see(self.client.get(path))

    @property
    def deal(self):
        return next(iter(re.findall("/deals/([0-9a-f-]+)", self.url)), None)

    @property
    def offered(self):
        asked = re.sub('<form class="occasions".*?</form>', "", self.text, flags=re.S)
        return re.findall('<button name="answer" value="([^"]+)"', asked)

    @property
    def action(self):
        """Where the first form that has answers is sent."""
        forms = re.findall(
            r'<form method="post"(?: action="([^"]+)")?>(.*?)</form>', self.text, re.S
        )
        actions = [action for action, form in forms if 'class="choices' in form]
        return urljoin(self.url, html.unescape(actions[0])) if actions else None

    @property
    def topic(self):
        return self.action and self.action.rpartition("/")[2].rpartition(".")[2]

    def tap(self, *answers, **more):
        for answer in answers:
            assert answer in self.offered, self.text
            picks = CONTRACT if 'name="level"' in self.text else {}
            self.see(self.client.post(self.action, data={"answer": answer, **picks, **more}))
        return self

    def press(self, label):
        """Press a button that stands alone in its form, or has an address of its own."""
        label = re.escape(label)
        own = re.search(f'formaction="([^"]+)"[^>]*>{label}<', self.text)
        alone = re.search(f'action="([^"]+)">(?:(?!<form).)*?>{label}</button', self.text, re.S)
        value = re.search(f'value="([^"]+)"[^>]*>{label}<', self.text)
        target = html.unescape((own or alone)[1])
        return self.see(self.client.post(target, data={"answer": value[1]} if value else {}))

    def take_back(self, key):
        return self.go(f"/deals/{self.deal}/answers/{key}").press("Take this answer back")

    def call(self, *answers):
        """Begin a new incident, whatever the log already has at that table."""
        self.go("/call?occasion=revoke").tap("7", "3")
        return self.tap(*["none"] * (self.topic == "earlier"), *answers)

    def change(self, key, answer):
        return self.go(f"/deals/{self.deal}/answers/{key}").tap(answer, reason="Misheard")

    def finish(self):
        return self.go(f"/deals/{self.deal}").tap("over")

    def summary(self):
        return self.client.get(f"/api/deals/{self.deal}").json()

    def statuses(self):
        return [each["status"] for each in self.summary()["revokes"]]
