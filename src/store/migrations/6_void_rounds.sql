-- From this version a journal can take back a round or a removal, and notes who was absent. A
-- `holder` of -2 or less in `room_tickets` is the code of a removed player: -2 is seat 0, and so on.

-- Whether anybody is connected to the room. It means nothing unless a server is running.
ALTER TABLE rooms ADD COLUMN occupied INTEGER NOT NULL DEFAULT 0;
