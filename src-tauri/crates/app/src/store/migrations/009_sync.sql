-- The ids under which this account is known on the owner's devices.
INSERT INTO records VALUES ('account-ids', json_array(hex(randomblob(8))), 0);

-- A rival's id on every device. It outlasts the rival, as games go on naming them.
CREATE TABLE rival_uids (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE) STRICT;

-- The versions of each thing that the owner has made, as of the last file that was sent or merged.
CREATE TABLE versions (key BLOB NOT NULL UNIQUE, history BLOB NOT NULL) STRICT;
