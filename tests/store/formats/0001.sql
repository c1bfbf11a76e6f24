-- {"server": 1456074448175104000, "category": 1456074448175104003, "channel": 1456074448175104004, "admins": 1456074448175104005, "gm": 1456074448175104006, "anna": 1456074448175104007, "bert": 1456074448175104008, "cora": 1456074448175104009}
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE documents (
	server_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	owner_id INTEGER, 
	body TEXT NOT NULL, 
	PRIMARY KEY (server_id, kind, id)
);
INSERT INTO "documents" VALUES(1456074448175104000,'scope',1456074448175104000,NULL,'{"id":1456074448175104000,"preset":"lawhammer","variants":{"reloading":"on"},"hand_dice":"everyone","gm_users":[1456074448175104006]}');
INSERT INTO "documents" VALUES(1456074448175104000,'player',1456074448175104006,1456074448175104006,'{"id":1456074448175104006}');
INSERT INTO "documents" VALUES(1456074448175104000,'scope',1456074448175104003,NULL,'{"id":1456074448175104003,"gm_roles":[1456074448175104005]}');
INSERT INTO "documents" VALUES(1456074448175104000,'character',1456074452369408010,1456074448175104007,'{"id":1456074452369408010,"owner_id":1456074448175104007,"owner_name":"Anna","name":"Magda","sheet":{"characteristics":{"WS":45,"BS":40,"S":35,"T":30,"Ag":35,"Dex":30,"Int":30,"WP":30,"Fel":30,"I":50},"skills":[{"name":"Dodge","value":40},{"name":"Climb","value":50}],"wounds":{"left":14,"full":14},"fortune":{"left":0,"full":4},"weapons":[{"name":"Sword","damage":4,"strength":true,"qualities":["Defensive"]}],"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}}}');
INSERT INTO "documents" VALUES(1456074448175104000,'player',1456074448175104007,1456074448175104007,'{"id":1456074448175104007,"active":{"1456074448175104000":1456074452369408010},"targets":{"1456074452369408044:gossip":45,"1456074452369408049:gossip":45},"usual":{"1456074452369408072":["45",0],"1456074452369408076":["45",0]}}');
INSERT INTO "documents" VALUES(1456074448175104000,'character',1456074452369408014,1456074448175104008,'{"id":1456074452369408014,"owner_id":1456074448175104008,"owner_name":"Bert","name":"Otto","sheet":{"characteristics":{"WS":45,"BS":40,"S":35,"T":30,"Ag":35,"Dex":30,"Int":30,"WP":30,"Fel":30,"I":40},"skills":[{"name":"Dodge","value":40},{"name":"Climb","value":50}],"wounds":{"left":14,"full":14},"fortune":{"left":4,"full":4},"weapons":[{"name":"Crossbow","damage":9,"group":"Crossbow","ranged":true}],"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}}}');
INSERT INTO "documents" VALUES(1456074448175104000,'player',1456074448175104008,1456074448175104008,'{"id":1456074448175104008,"active":{"1456074448175104000":1456074452369408014},"targets":{"1456074448175104004:swim":55,"1456074448175104004:haggle":45,"1456074448175104004:listen":45},"usual":{"1456074452369408076":["50",0]}}');
INSERT INTO "documents" VALUES(1456074448175104000,'character',1456074452369408018,1456074448175104006,'{"id":1456074452369408018,"owner_id":1456074448175104006,"owner_name":"Gil","name":"Raider","sheet":{"characteristics":{"WS":32,"S":31,"T":28,"I":24},"skills":[{"name":"Dodge","value":36}],"wounds":{"left":20,"full":20},"weapons":[{"name":"Axe","damage":6}]},"home":[1456074448175104000,1456074448175104003,1456074448175104004]}');
INSERT INTO "documents" VALUES(1456074448175104000,'scope',1456074452369408044,NULL,'{"id":1456074452369408044,"preset":"wfrp4e"}');
INSERT INTO "documents" VALUES(1456074448175104000,'scope',1456074452369408049,NULL,'{"id":1456074452369408049,"preset":"high-roll"}');
INSERT INTO "documents" VALUES(1456074448175104000,'player',1456074448175104009,1456074448175104009,'{"id":1456074448175104009,"targets":{"1456074448175104004:climb":38}}');
INSERT INTO "documents" VALUES(1456074448175104000,'channel',1456074448175104004,NULL,'{"id":1456074448175104004,"extended":[1456074452369408076],"ended":[1456074452369408072],"fight_id":1456074452369408096,"shown":[1456074452369408018]}');
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('commands of 1456074443980800000','b52b3308f10d591bb8afb21dd505bb944d6d6951c32d5ab929d27f38ccf48e4a');
CREATE TABLE people (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	record_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, server_id, channel_id, record_id)
)
 WITHOUT ROWID

;
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408040);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408087);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408096);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408105);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408113);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408117);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408119);
INSERT INTO "people" VALUES(1456074448175104006,1456074448175104000,1456074448175104004,1456074452369408122);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408022);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408034);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408040);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408054);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408057);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408061);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408063);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408069);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408072);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408074);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408076);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408078);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408083);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408087);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408096);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408105);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074448175104004,1456074452369408122);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074452369408044,1456074452369408047);
INSERT INTO "people" VALUES(1456074448175104007,1456074448175104000,1456074452369408049,1456074452369408052);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408026);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408030);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408032);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408036);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408040);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408057);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408063);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408069);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408080);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408087);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408096);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408113);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408117);
INSERT INTO "people" VALUES(1456074448175104008,1456074448175104000,1456074448175104004,1456074452369408119);
INSERT INTO "people" VALUES(1456074448175104009,1456074448175104000,1456074448175104004,1456074452369408042);
INSERT INTO "people" VALUES(1456074448175104009,1456074448175104000,1456074448175104004,1456074452369408061);
INSERT INTO "people" VALUES(1456074448175104009,1456074448175104000,1456074448175104004,1456074452369408063);
CREATE TABLE posts (
	message_id INTEGER NOT NULL, 
	record_id INTEGER NOT NULL, 
	plain BOOLEAN NOT NULL, 
	PRIMARY KEY (message_id)
);
INSERT INTO "posts" VALUES(1456074452369408023,1456074452369408022,0);
INSERT INTO "posts" VALUES(1456074452369408027,1456074452369408026,0);
INSERT INTO "posts" VALUES(1456074452369408031,1456074452369408030,0);
INSERT INTO "posts" VALUES(1456074452369408033,1456074452369408032,0);
INSERT INTO "posts" VALUES(1456074452369408039,1456074452369408036,0);
INSERT INTO "posts" VALUES(1456074452369408043,1456074452369408042,0);
INSERT INTO "posts" VALUES(1456074452369408048,1456074452369408047,0);
INSERT INTO "posts" VALUES(1456074452369408053,1456074452369408052,0);
INSERT INTO "posts" VALUES(1456074452369408055,1456074452369408054,0);
INSERT INTO "posts" VALUES(1456074452369408058,1456074452369408057,0);
INSERT INTO "posts" VALUES(1456074452369408062,1456074452369408061,0);
INSERT INTO "posts" VALUES(1456074452369408064,1456074452369408063,0);
INSERT INTO "posts" VALUES(1456074452369408070,1456074452369408069,0);
INSERT INTO "posts" VALUES(1456074452369408073,1456074452369408072,0);
INSERT INTO "posts" VALUES(1456074452369408075,1456074452369408074,0);
INSERT INTO "posts" VALUES(1456074452369408077,1456074452369408076,0);
INSERT INTO "posts" VALUES(1456074452369408079,1456074452369408078,0);
INSERT INTO "posts" VALUES(1456074452369408081,1456074452369408080,0);
INSERT INTO "posts" VALUES(1456074452369408084,1456074452369408083,0);
INSERT INTO "posts" VALUES(1456074452369408088,1456074452369408087,0);
INSERT INTO "posts" VALUES(1456074452369408097,1456074452369408096,0);
INSERT INTO "posts" VALUES(1456074452369408106,1456074452369408105,0);
INSERT INTO "posts" VALUES(1456074452369408114,1456074452369408113,0);
INSERT INTO "posts" VALUES(1456074452369408118,1456074452369408117,0);
INSERT INTO "posts" VALUES(1456074452369408120,1456074452369408119,0);
INSERT INTO "posts" VALUES(1456074452369408123,1456074452369408122,0);
CREATE TABLE receipts (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "receipts" VALUES(1456074452369408000);
INSERT INTO "receipts" VALUES(1456074452369408002);
INSERT INTO "receipts" VALUES(1456074452369408004);
INSERT INTO "receipts" VALUES(1456074452369408006);
INSERT INTO "receipts" VALUES(1456074452369408008);
INSERT INTO "receipts" VALUES(1456074452369408010);
INSERT INTO "receipts" VALUES(1456074452369408012);
INSERT INTO "receipts" VALUES(1456074452369408014);
INSERT INTO "receipts" VALUES(1456074452369408016);
INSERT INTO "receipts" VALUES(1456074452369408018);
INSERT INTO "receipts" VALUES(1456074452369408020);
INSERT INTO "receipts" VALUES(1456074452369408022);
INSERT INTO "receipts" VALUES(1456074452369408024);
INSERT INTO "receipts" VALUES(1456074452369408025);
INSERT INTO "receipts" VALUES(1456074452369408026);
INSERT INTO "receipts" VALUES(1456074452369408028);
INSERT INTO "receipts" VALUES(1456074452369408029);
INSERT INTO "receipts" VALUES(1456074452369408030);
INSERT INTO "receipts" VALUES(1456074452369408032);
INSERT INTO "receipts" VALUES(1456074452369408034);
INSERT INTO "receipts" VALUES(1456074452369408036);
INSERT INTO "receipts" VALUES(1456074452369408038);
INSERT INTO "receipts" VALUES(1456074452369408040);
INSERT INTO "receipts" VALUES(1456074452369408042);
INSERT INTO "receipts" VALUES(1456074452369408045);
INSERT INTO "receipts" VALUES(1456074452369408047);
INSERT INTO "receipts" VALUES(1456074452369408050);
INSERT INTO "receipts" VALUES(1456074452369408052);
INSERT INTO "receipts" VALUES(1456074452369408054);
INSERT INTO "receipts" VALUES(1456074452369408056);
INSERT INTO "receipts" VALUES(1456074452369408057);
INSERT INTO "receipts" VALUES(1456074452369408059);
INSERT INTO "receipts" VALUES(1456074452369408060);
INSERT INTO "receipts" VALUES(1456074452369408061);
INSERT INTO "receipts" VALUES(1456074452369408063);
INSERT INTO "receipts" VALUES(1456074452369408066);
INSERT INTO "receipts" VALUES(1456074452369408067);
INSERT INTO "receipts" VALUES(1456074452369408068);
INSERT INTO "receipts" VALUES(1456074452369408069);
INSERT INTO "receipts" VALUES(1456074452369408072);
INSERT INTO "receipts" VALUES(1456074452369408074);
INSERT INTO "receipts" VALUES(1456074452369408076);
INSERT INTO "receipts" VALUES(1456074452369408078);
INSERT INTO "receipts" VALUES(1456074452369408080);
INSERT INTO "receipts" VALUES(1456074452369408082);
INSERT INTO "receipts" VALUES(1456074452369408083);
INSERT INTO "receipts" VALUES(1456074452369408085);
INSERT INTO "receipts" VALUES(1456074452369408087);
INSERT INTO "receipts" VALUES(1456074452369408090);
INSERT INTO "receipts" VALUES(1456074452369408094);
INSERT INTO "receipts" VALUES(1456074452369408096);
INSERT INTO "receipts" VALUES(1456074452369408099);
INSERT INTO "receipts" VALUES(1456074452369408101);
INSERT INTO "receipts" VALUES(1456074452369408103);
INSERT INTO "receipts" VALUES(1456074452369408105);
INSERT INTO "receipts" VALUES(1456074452369408107);
INSERT INTO "receipts" VALUES(1456074452369408109);
INSERT INTO "receipts" VALUES(1456074452369408111);
INSERT INTO "receipts" VALUES(1456074452369408112);
INSERT INTO "receipts" VALUES(1456074452369408113);
INSERT INTO "receipts" VALUES(1456074452369408115);
INSERT INTO "receipts" VALUES(1456074452369408117);
INSERT INTO "receipts" VALUES(1456074452369408119);
INSERT INTO "receipts" VALUES(1456074452369408121);
INSERT INTO "receipts" VALUES(1456074452369408122);
CREATE TABLE records (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	hidden_by INTEGER, 
	waits_in INTEGER, 
	parent_id INTEGER, 
	position INTEGER, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "records" VALUES(1456074452369408022,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408022,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{},"note":"the wall"},"faces":[31],"rerolled":true,"plus_one":true},"earlier":[{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{},"note":"the wall"},"faces":[72]},{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{},"note":"the wall"},"faces":[31],"rerolled":true}],"fortune_left":2}]}');
INSERT INTO "records" VALUES(1456074452369408026,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408026,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":55,"label":"Swim"}],"terms":{"advantage":1}},"faces":[41]},"earlier":[{"ask":{"targets":[{"value":45,"label":"Swim"}],"terms":{}},"faces":[41]}]}]}');
INSERT INTO "records" VALUES(1456074452369408030,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408030,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":45,"label":"Haggle"}],"terms":{}},"faces":[33,21]}}]}');
INSERT INTO "records" VALUES(1456074452369408032,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408032,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":45}],"terms":{}},"faces":[27],"by_hand":true}}]}');
INSERT INTO "records" VALUES(1456074452369408034,1456074448175104000,1456074448175104004,1456074448175104007,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408034,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"secret":true,"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45,"label":"Sneak"}],"terms":{}},"faces":[12]}}]}');
INSERT INTO "records" VALUES(1456074452369408036,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408036,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"secret":true,"revealed":true,"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":45,"label":"Listen"}],"terms":{}},"faces":[13]}}]}');
INSERT INTO "records" VALUES(1456074452369408040,1456074448175104000,1456074448175104004,1456074448175104006,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408040,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104006,"name":"Gil"},"secret":true,"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{}},"faces":[21]}},{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{}},"faces":[61]}}],"party":true}');
INSERT INTO "records" VALUES(1456074452369408042,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"dice","id":1456074452369408042,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104009,"name":"Cora"},"roll":{"throws":[{"expression":"4d6kh3+2","total":17,"handfuls":[{"faces":[1,4,5,6],"dropped":[0]}]}],"comment":"Ærø 🎲 it''s"}}');
INSERT INTO "records" VALUES(1456074452369408047,1456074448175104000,1456074452369408044,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408047,"channel_id":1456074452369408044,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"wfrp4e","wording":"sl","success_levels":"difference","automatic":"both","criticals":"doubles","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"levels","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"off","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45,"label":"Gossip"}],"terms":{"modifier":20}},"faces":[23]}}]}');
INSERT INTO "records" VALUES(1456074452369408052,1456074448175104000,1456074452369408049,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408052,"channel_id":1456074452369408049,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"high-roll","wording":"sl","success_levels":"difference","automatic":"both","criticals":"01-03","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"high-roll","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"on","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45,"label":"Gossip"}],"terms":{}},"faces":[23]}}]}');
INSERT INTO "records" VALUES(1456074452369408054,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"opposed","id":1456074452369408054,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45}],"terms":{},"opposed":true},"faces":[21]}},{"who":{"user_id":1456074448175104007,"name":"","stand_in":true},"now":{"ask":{"targets":[{"value":45,"label":"Guard"}],"terms":{},"opposed":true},"faces":[21]},"side":1},{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45}],"terms":{},"opposed":true},"faces":[41]}},{"who":{"user_id":1456074448175104007,"name":"","stand_in":true},"now":{"ask":{"targets":[{"value":45,"label":"Guard"}],"terms":{},"opposed":true},"faces":[12]},"side":1}]}');
INSERT INTO "records" VALUES(1456074452369408057,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"opposed","id":1456074452369408057,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{},"opposed":true},"faces":[31]}},{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":40}],"terms":{},"opposed":true},"faces":[72]},"side":1}],"challenge":true,"challenged":{"user_id":1456074448175104008,"name":"Bert"}}');
INSERT INTO "records" VALUES(1456074452369408061,1456074448175104000,1456074448175104004,NULL,1456074448175104004,NULL,NULL,'{"kind":"opposed","id":1456074452369408061,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"entrants":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{},"opposed":true}}],"challenge":true,"challenged":{"user_id":1456074448175104009,"name":"Cora"}}');
INSERT INTO "records" VALUES(1456074452369408063,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"assist","id":1456074452369408063,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{}},"faces":[41]}},{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{}},"faces":[23]}},{"who":{"user_id":1456074448175104009,"name":"Cora"},"now":{"ask":{"targets":[{"value":38}],"terms":{}},"faces":[81]}}],"scopes":[1456074448175104000,1456074448175104003,1456074448175104004],"starter":{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"ask":{"targets":[{"value":50,"label":"Climb","saved":true}],"terms":{}}},"changes":2}');
INSERT INTO "records" VALUES(1456074452369408069,1456074448175104000,1456074448175104004,NULL,1456074448175104004,NULL,NULL,'{"kind":"assist","id":1456074452369408069,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"scopes":[1456074448175104000,1456074448175104003,1456074448175104004],"starter":{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{}}},"others":{"targets":[{"value":30}],"terms":{}},"helpers":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{}},"reacted":true}],"changes":1}');
INSERT INTO "records" VALUES(1456074452369408072,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"extended","id":1456074452369408072,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"name":"Door","progress":{"goal":2,"total":3,"rolls":1},"skill":"45","length":1,"last_roll":1456074452369408074}');
INSERT INTO "records" VALUES(1456074452369408074,1456074448175104000,1456074448175104004,NULL,NULL,1456074452369408072,1,'{"kind":"test","id":1456074452369408074,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45}],"terms":{}},"faces":[31]}}],"link":{"test_id":1456074452369408072,"name":"Door","position":1,"before":{"goal":2}}}');
INSERT INTO "records" VALUES(1456074452369408076,1456074448175104000,1456074448175104004,NULL,1456074448175104004,NULL,NULL,'{"kind":"extended","id":1456074452369408076,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"name":"Lock","progress":{"goal":20,"limit":9,"total":3,"rolls":2},"skill":"45","length":2,"last_roll":1456074452369408083}');
INSERT INTO "records" VALUES(1456074452369408078,1456074448175104000,1456074448175104004,NULL,NULL,1456074452369408076,1,'{"kind":"test","id":1456074452369408078,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45}],"terms":{}},"faces":[21],"rerolled":true},"earlier":[{"ask":{"targets":[{"value":45}],"terms":{}},"faces":[72]}],"fortune_left":1}],"link":{"test_id":1456074452369408076,"name":"Lock","position":1,"before":{"goal":20,"limit":9}}}');
INSERT INTO "records" VALUES(1456074452369408080,1456074448175104000,1456074448175104004,NULL,NULL,1456074452369408076,2,'{"kind":"test","id":1456074452369408080,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014},"now":{"ask":{"targets":[{"value":50}],"terms":{}},"faces":[12]}}],"link":{"test_id":1456074452369408076,"name":"Lock","position":2,"before":{"goal":20,"limit":9,"total":2,"rolls":1}}}');
INSERT INTO "records" VALUES(1456074452369408083,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"test","id":1456074452369408083,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010},"now":{"ask":{"targets":[{"value":45}],"terms":{}},"faces":[41]}}],"link":{"test_id":1456074452369408076,"name":"Lock","position":3,"before":{"goal":20,"limit":9,"total":3,"rolls":2},"undone":true}}');
INSERT INTO "records" VALUES(1456074452369408087,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"fight","id":1456074452369408087,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104006,"name":"Gil"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"roster":{"1":{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010,"key":1},"wounds":{"left":14,"full":14}},"2":{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"wounds":{"left":14,"full":14}}},"battle":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14}}},"ended":true}');
INSERT INTO "records" VALUES(1456074452369408096,1456074448175104000,1456074448175104004,NULL,1456074448175104004,NULL,NULL,'{"kind":"fight","id":1456074452369408096,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104006,"name":"Gil"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"roster":{"1":{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010,"key":1},"wounds":{"left":14,"full":14}},"2":{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"wounds":{"left":14,"full":14}},"3":{"who":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"wounds":{"left":20,"full":20}},"4":{"who":{"user_id":1456074448175104006,"name":"Raider 2","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":4},"wounds":{"left":20,"full":20}},"5":{"who":{"user_id":1456074448175104006,"name":"Raider 3","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":5},"wounds":{"left":20,"full":20}}},"battle":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14,"acted":true},"2":{"initiative":40,"agility":35,"wounds":7},"3":{"initiative":24,"wounds":13,"npc":true,"acted":true,"ahead_of":2},"4":{"initiative":20,"wounds":17,"npc":true}},"current":2,"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"steps":7,"last_roll":1456074452369408119,"last_roll_since":7,"mob":[]}');
INSERT INTO "records" VALUES(1456074452369408105,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"attack","id":1456074452369408105,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104007,"name":"Anna"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010,"key":1},"now":{"ask":{"targets":[{"value":45,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"opposed":true,"qualities":[]},"faces":[41],"rerolled":true},"earlier":[{"ask":{"targets":[{"value":45,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"opposed":true,"qualities":[]},"faces":[72]}],"fortune_left":0},{"who":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"now":{"ask":{"targets":[{"value":36,"label":"Dodge","saved":true}],"terms":{},"opposed":true,"qualities":[]},"faces":[21]}}],"strikes":[{"attacker":{"who":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010,"key":1},"ask":{"targets":[{"value":45,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"qualities":[]}},"stance":{"weapon":{"name":"Sword","damage":4,"strength":true,"qualities":["Defensive"]},"strength":35,"toughness":30,"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"defender":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"may_parry":true,"defence":"dodge","guard":{"strength":31,"toughness":28},"rolls":[0,1],"step":4,"left":13}],"fight_id":1456074452369408096,"steps_before":3,"turn":{"round":1,"key":1}}');
INSERT INTO "records" VALUES(1456074452369408113,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"attack","id":1456074452369408113,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"now":{"ask":{"targets":[{"value":40,"label":"Ranged (Crossbow)","saved":true,"fallback":"BS"}],"terms":{},"qualities":[]},"faces":[31]}}],"strikes":[{"attacker":{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"ask":{"targets":[{"value":40,"label":"Ranged (Crossbow)","saved":true,"fallback":"BS"}],"terms":{},"qualities":[]}},"stance":{"weapon":{"name":"Crossbow","damage":9,"group":"Crossbow","ranged":true},"strength":35,"toughness":30,"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"defender":{"user_id":1456074448175104006,"name":"Raider 2","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":4},"may_parry":true,"defence":"unopposed","guard":{"strength":31,"toughness":28},"rolls":[0],"step":6,"left":7,"withdrawn":true}],"squares":5,"fight_id":1456074452369408096,"steps_before":5,"turn":{"round":1,"key":2}}');
INSERT INTO "records" VALUES(1456074452369408117,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"reload","id":1456074452369408117,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104008,"name":"Bert"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"reloader":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"opponent":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"fight_id":1456074452369408096,"turn":{"round":1,"key":2},"answer":"attacked"}');
INSERT INTO "records" VALUES(1456074452369408119,1456074448175104000,1456074448175104004,NULL,NULL,NULL,NULL,'{"kind":"attack","id":1456074452369408119,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104006,"name":"Gil"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"now":{"ask":{"targets":[{"value":32,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{"advantage":1},"opposed":true,"qualities":[]},"faces":[21]}},{"who":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"now":{"ask":{"targets":[{"value":40,"label":"Dodge","saved":true}],"terms":{},"opposed":true,"qualities":[]},"faces":[72]}}],"strikes":[{"attacker":{"who":{"user_id":1456074448175104006,"name":"Raider 1","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":3},"ask":{"targets":[{"value":32,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{"advantage":1},"qualities":[]}},"stance":{"weapon":{"name":"Axe","damage":6},"strength":31,"toughness":28},"defender":{"user_id":1456074448175104008,"name":"Otto","character_id":1456074452369408014,"key":2},"defence":"dodge","guard":{"strength":35,"toughness":30,"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"rolls":[0,1],"step":7,"left":7}],"on_reloader":true,"fight_id":1456074452369408096,"steps_before":6}');
INSERT INTO "records" VALUES(1456074452369408122,1456074448175104000,1456074448175104004,NULL,1456074448175104004,NULL,NULL,'{"kind":"attack","id":1456074452369408122,"channel_id":1456074448175104004,"at":1767225602,"who":{"user_id":1456074448175104006,"name":"Gil"},"rules":{"preset":"lawhammer","wording":"successes","success_levels":"tens-die","automatic":"failure-only","criticals":"doubles","exploding_criticals":"on","over_100":"on","difficulty":"reverse-or-need","advantage":"flat","opposed":"levels","opposed_ties":"draw","assistance":"everyone-rolls","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"on","melee_damage":"attacker"},"strikes":[{"attacker":{"who":{"user_id":1456074448175104006,"name":"Raider 2","character_id":1456074452369408018,"home":[1456074448175104000,1456074448175104003,1456074448175104004],"key":4},"ask":{"targets":[{"value":32,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"qualities":[]}},"stance":{"weapon":{"name":"Axe","damage":6},"strength":31,"toughness":28},"defender":{"user_id":1456074448175104007,"name":"Magda","character_id":1456074452369408010,"key":1},"may_parry":true}],"fight_id":1456074452369408096,"steps_before":7}');
CREATE TABLE servers (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	installed BOOLEAN, 
	left_at INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074448175104000,1798873877912477907,NULL,NULL);
CREATE TABLE steps (
	fight_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (fight_id, number)
);
INSERT INTO "steps" VALUES(1456074452369408096,1,'{"fight_id":1456074452369408096,"number":1,"before":{},"event":{"type":"joined","combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":20,"npc":true},"4":{"initiative":24,"wounds":20,"npc":true},"5":{"initiative":24,"wounds":20,"npc":true}}}}');
INSERT INTO "steps" VALUES(1456074452369408096,2,'{"fight_id":1456074452369408096,"number":2,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":20,"npc":true},"4":{"initiative":24,"wounds":20,"npc":true},"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"removed","keys":[5]}}');
INSERT INTO "steps" VALUES(1456074452369408096,3,'{"fight_id":1456074452369408096,"number":3,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":20,"npc":true},"4":{"initiative":24,"wounds":20,"npc":true}},"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"adjusted","keys":[4],"healed":-3,"initiative":20}}');
INSERT INTO "steps" VALUES(1456074452369408096,4,'{"fight_id":1456074452369408096,"number":4,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":20,"npc":true},"4":{"initiative":20,"wounds":17,"npc":true}},"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"fought","attack_id":1456074452369408105,"strikes":[0]}}');
INSERT INTO "steps" VALUES(1456074452369408096,5,'{"fight_id":1456074452369408096,"number":5,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":13,"npc":true},"4":{"initiative":20,"wounds":17,"npc":true}},"current":1,"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"passed","to":{"round":1,"key":2},"mob":[1]}}');
INSERT INTO "steps" VALUES(1456074452369408096,6,'{"fight_id":1456074452369408096,"number":6,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14,"acted":true},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":13,"npc":true},"4":{"initiative":20,"wounds":17,"npc":true}},"current":2,"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"seized","attack_id":1456074452369408119,"key":3,"reloader":2}}');
INSERT INTO "steps" VALUES(1456074452369408096,7,'{"fight_id":1456074452369408096,"number":7,"before":{"combatants":{"1":{"initiative":50,"agility":35,"wounds":14,"acted":true},"2":{"initiative":40,"agility":35,"wounds":14},"3":{"initiative":24,"wounds":13,"npc":true,"acted":true,"ahead_of":2},"4":{"initiative":20,"wounds":17,"npc":true}},"current":2,"departed":{"5":{"initiative":24,"wounds":20,"npc":true}}},"event":{"type":"fought","attack_id":1456074452369408119,"strikes":[0]}}');
CREATE INDEX documents_by_owner ON documents (owner_id);
CREATE INDEX records_by_channel ON records (server_id, channel_id, id);
CREATE INDEX records_waiting ON records (waits_in, id) WHERE waits_in IS NOT NULL;
CREATE INDEX records_linked ON records (parent_id, position) WHERE parent_id IS NOT NULL;
CREATE INDEX posts_by_record ON posts (record_id);
COMMIT;
