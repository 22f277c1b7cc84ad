/** Made-up names for a class, as pupils would type them. */

const FIRST = "Alexandra Maximilian Oluwaseun Christina Mohammed Siobhán Li Guadalupe Tom Priyanka";
const LAST =
  "Richards Okonkwo Nakamura Fernández Wu Kowalski O'Connor Hammond Schneider Mwangi " +
  "Andersson Nguyen Goldberg Rossi Campbell Yilmaz Dubois Novak Petrov Hernandez";

/** The widest of each kind, and two that differ only in their last letter. */
export const HARD_NAMES = [
  "Alexandra Richardson",
  "Alexandra Richardsen",
  "欧阳明月司马长风诸葛青云上官飞雪东方晨曦",
  "عبد الرحمن بن الخطاب",
  "אביגיל בת־שבע כהן",
  "Wolfeschlegelsteinha",
];

/** Up to 200 ordinary full names. */
export const fullNames = (count) =>
  LAST.split(" ")
    .flatMap((last) => FIRST.split(" ").map((first) => `${first} ${last}`))
    .slice(0, count);
