/** What the pages say while the server cannot write to its data file. */

import { browserTest, guess, press, waitForClue, waitForText } from "./support/classroom.js";
import { assertFits } from "./support/projector.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

browserTest(
  "every page explains a round that cannot be saved, until it goes on",
  async (classroom) => {
    const { host, room } = await wiredHost(classroom, "code=2894");
    const screen = await classroom.open(`/screen?room=${room}`);
    const ada = await classroom.phone(room, "Ada");
    await startRound(host, 1);
    await waitForText(ada, "20 tries left");

    const unlock = await classroom.server.lockData();
    await guess(ada, "4698");
    await waitForText(ada, "The server could not save that");
    const notices = [
      [ada, "The server cannot save moves just now. Play goes on once it can."],
      [host, /The server cannot save moves.*Check its disk/],
      [screen, "The server cannot save moves just now."],
    ];
    for (const [page, text] of notices) await waitForText(page, text);
    await assertFits(screen);

    unlock();
    for (const [page, text] of notices)
      await page.getByText(text).first().waitFor({ state: "hidden" });
    await waitForText(ada, "20 tries left");
    // The refused guess is back in its field.
    await press(ada, "Guess");
    await waitForClue(ada, "4698", 1, 2);
  },
);
