/** Opens a room on the host's page, over a connection that the test controls. */

import { resumeWithCode, waitForText } from "./classroom.js";
import { Wire } from "./wire.js";

export async function wiredHost(classroom, options, device = {}) {
  const { room, resume } = await classroom.host(options);
  const host = await classroom.open("about:blank", device);
  const wire = await Wire.attach(host);
  await host.goto("/host");
  await resumeWithCode(host, resume);
  await waitForText(host, room);
  return { host, wire, room };
}
