-- {"server": 1456074443980800023, "category": 1456074443980800026, "channel": 1456074443980800027, "gm": 1456074443980800029, "anna": 1456074443980800030, "inn": 1456074443980800034, "road": 1456074443980800035}
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE documents (
	server_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	owner_id INTEGER, 
	body TEXT NOT NULL, 
	PRIMARY KEY (server_id, kind, id)
);
INSERT INTO "documents" VALUES(1456074443980800023,'scope',1456074443980800023,NULL,'{"id":1456074443980800023,"preset":"wfrp4e"}');
INSERT INTO "documents" VALUES(1456074443980800023,'character',1456074695639040002,1456074443980800030,'{"id":1456074695639040002,"owner_id":1456074443980800030,"owner_name":"Anna","name":"Magda","sheet":{"characteristics":{"WS":50,"BS":50,"S":30,"T":30,"Ag":30,"WP":30,"I":40},"skills":[{"name":"Dodge","value":40}],"wounds":{"left":7,"full":12},"fortune":{"left":3,"full":3},"weapons":[{"name":"Sword","damage":4,"strength":true}],"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"fights":[1456074695639040008,1456074947297280000,1456075198955520000],"seen_in":[1456074443980800034,1456074443980800035,1456074443980800023,1456074443980800026,1456074443980800027]}');
INSERT INTO "documents" VALUES(1456074443980800023,'player',1456074443980800030,1456074443980800030,'{"id":1456074443980800030,"active":{"1456074443980800023":1456074695639040002},"last_tap":["turn 1456074947297280000",1767225840.0]}');
INSERT INTO "documents" VALUES(1456074443980800023,'character',1456074695639040006,1456074443980800029,'{"id":1456074695639040006,"owner_id":1456074443980800029,"owner_name":"Gil","name":"Orc","sheet":{"characteristics":{"WS":50,"BS":50,"S":30,"T":30,"Ag":30,"WP":30,"I":30},"skills":[{"name":"Dodge","value":40}],"wounds":{"left":12,"full":12},"weapons":[{"name":"Weapon","damage":7}],"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"home":[1456074443980800023,1456074443980800026,1456074443980800027],"fights":[1456074695639040008,1456074947297280000,1456075198955520000],"seen_in":[1456074443980800034,1456074443980800035,1456074443980800023,1456074443980800026,1456074443980800027]}');
INSERT INTO "documents" VALUES(1456074443980800023,'channel',1456074443980800027,NULL,'{"id":1456074443980800027,"fight_id":1456074695639040008,"shown":[1456074695639040006]}');
INSERT INTO "documents" VALUES(1456074443980800023,'channel',1456074443980800034,NULL,'{"id":1456074443980800034,"fight_id":1456074947297280000,"shown":[1456074695639040006]}');
INSERT INTO "documents" VALUES(1456074443980800023,'channel',1456074443980800035,NULL,'{"id":1456074443980800035,"fight_id":1456075198955520000,"shown":[1456074695639040006]}');
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('commands of 1456074443980800000','f8bcd7313cb6856a8b496aaa70e5793d33129e147ab64081b9d54bbf938cab5a');
CREATE TABLE listings (
	server_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (server_id, id)
)
 WITHOUT ROWID

;
INSERT INTO "listings" VALUES(1456074443980800023,1456074695639040002,'magda','{"id":1456074695639040002,"owner_id":1456074443980800030,"owner_name":"Anna","name":"Magda","seen_in":[1456074443980800023,1456074443980800026,1456074443980800027,1456074443980800034,1456074443980800035]}');
INSERT INTO "listings" VALUES(1456074443980800023,1456074695639040006,'orc','{"id":1456074695639040006,"owner_id":1456074443980800029,"owner_name":"Gil","name":"Orc","home":[1456074443980800023,1456074443980800026,1456074443980800027],"seen_in":[1456074443980800023,1456074443980800026,1456074443980800027,1456074443980800034,1456074443980800035]}');
CREATE TABLE people (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	record_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, server_id, channel_id, record_id)
)
 WITHOUT ROWID

;
INSERT INTO "people" VALUES(1456074443980800029,1456074443980800023,1456074443980800027,1456074695639040008);
INSERT INTO "people" VALUES(1456074443980800029,1456074443980800023,1456074443980800034,1456074947297280000);
INSERT INTO "people" VALUES(1456074443980800029,1456074443980800023,1456074443980800034,1456075450613760000);
INSERT INTO "people" VALUES(1456074443980800029,1456074443980800023,1456074443980800035,1456075198955520000);
INSERT INTO "people" VALUES(1456074443980800030,1456074443980800023,1456074443980800027,1456074695639040008);
INSERT INTO "people" VALUES(1456074443980800030,1456074443980800023,1456074443980800034,1456074947297280000);
INSERT INTO "people" VALUES(1456074443980800030,1456074443980800023,1456074443980800034,1456075450613760000);
INSERT INTO "people" VALUES(1456074443980800030,1456074443980800023,1456074443980800035,1456075198955520000);
CREATE TABLE posts (
	message_id INTEGER NOT NULL, 
	record_id INTEGER NOT NULL, 
	plain BOOLEAN NOT NULL, 
	PRIMARY KEY (message_id)
);
INSERT INTO "posts" VALUES(1456074695639040009,1456074695639040008,0);
INSERT INTO "posts" VALUES(1456074947297280001,1456074947297280000,0);
INSERT INTO "posts" VALUES(1456075198955520001,1456075198955520000,0);
INSERT INTO "posts" VALUES(1456075450613760001,1456075450613760000,0);
CREATE TABLE random_tables (
	server_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	scope_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	die TEXT NOT NULL, 
	length INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	gms_only BOOLEAN NOT NULL, 
	replaced_by INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (server_id, id)
);
CREATE TABLE receipts (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "receipts" VALUES(1456074695639040000);
INSERT INTO "receipts" VALUES(1456074695639040002);
INSERT INTO "receipts" VALUES(1456074695639040004);
INSERT INTO "receipts" VALUES(1456074695639040006);
INSERT INTO "receipts" VALUES(1456074695639040008);
INSERT INTO "receipts" VALUES(1456074695639040011);
INSERT INTO "receipts" VALUES(1456074947297280000);
INSERT INTO "receipts" VALUES(1456074947297280003);
INSERT INTO "receipts" VALUES(1456075198955520000);
INSERT INTO "receipts" VALUES(1456075198955520003);
INSERT INTO "receipts" VALUES(1456075450613760000);
INSERT INTO "receipts" VALUES(1456075450613760002);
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
INSERT INTO "records" VALUES(1456074695639040008,1456074443980800023,1456074443980800027,NULL,1456074443980800027,NULL,NULL,'{"kind":"fight","id":1456074695639040008,"channel_id":1456074443980800027,"at":1767225660,"who":{"user_id":1456074443980800029,"name":"Gil"},"language":"en","rules":{"preset":"wfrp4e","wording":"sl","success_levels":"difference","automatic":"both","criticals":"doubles","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"levels","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"off","melee_damage":"attacker"},"roster":{"1":{"user_id":1456074443980800030,"name":"Magda","character_id":1456074695639040002,"key":1},"2":{"user_id":1456074443980800029,"name":"Orc","character_id":1456074695639040006,"home":[1456074443980800023,1456074443980800026,1456074443980800027],"key":2}},"battle":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":7,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"steps":2}');
INSERT INTO "records" VALUES(1456074947297280000,1456074443980800023,1456074443980800034,NULL,1456074443980800034,NULL,NULL,'{"kind":"fight","id":1456074947297280000,"channel_id":1456074443980800034,"at":1767225720,"who":{"user_id":1456074443980800029,"name":"Gil"},"language":"en","rules":{"preset":"wfrp4e","wording":"sl","success_levels":"difference","automatic":"both","criticals":"doubles","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"levels","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"off","melee_damage":"attacker"},"roster":{"1":{"user_id":1456074443980800030,"name":"Magda","character_id":1456074695639040002,"key":1},"2":{"user_id":1456074443980800029,"name":"Orc","character_id":1456074695639040006,"home":[1456074443980800023,1456074443980800026,1456074443980800027],"key":2}},"battle":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":7,"full":12}},"toughness":3,"engaged":{"2":1},"last_roll":1456075450613760000,"last_roll_since":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"advantage":1,"gained":true,"acted":true,"toughness":3,"engaged":{"1":1},"last_roll":1456075450613760000,"last_roll_since":3}},"current":1},"steps":3}');
INSERT INTO "records" VALUES(1456075198955520000,1456074443980800023,1456074443980800035,NULL,1456074443980800035,NULL,NULL,'{"kind":"fight","id":1456075198955520000,"channel_id":1456074443980800035,"at":1767225780,"who":{"user_id":1456074443980800029,"name":"Gil"},"language":"en","rules":{"preset":"wfrp4e","wording":"sl","success_levels":"difference","automatic":"both","criticals":"doubles","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"levels","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"off","melee_damage":"attacker"},"roster":{"1":{"user_id":1456074443980800030,"name":"Magda","character_id":1456074695639040002,"key":1},"2":{"user_id":1456074443980800029,"name":"Orc","character_id":1456074695639040006,"home":[1456074443980800023,1456074443980800026,1456074443980800027],"key":2}},"battle":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":7,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"steps":2}');
INSERT INTO "records" VALUES(1456075450613760000,1456074443980800023,1456074443980800034,NULL,NULL,NULL,NULL,'{"kind":"attack","id":1456075450613760000,"channel_id":1456074443980800034,"at":1767225840,"who":{"user_id":1456074443980800029,"name":"Gil"},"language":"en","fight_id":1456074947297280000,"rules":{"preset":"wfrp4e","wording":"sl","success_levels":"difference","automatic":"both","criticals":"doubles","exploding_criticals":"off","over_100":"off","difficulty":"ladder","advantage":"points","opposed":"levels","opposed_ties":"higher-skill","assistance":"plus-ten","extended_fails":"subtract","extended_zero":"off","polearm_reach":"off","reloading":"off","melee_damage":"attacker"},"rolls":[{"who":{"user_id":1456074443980800029,"name":"Orc","character_id":1456074695639040006,"home":[1456074443980800023,1456074443980800026,1456074443980800027],"key":2},"now":{"ask":{"targets":[{"value":50,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"opposed":true,"tags":["skill:meleebasic","melee","foe:1456074695639040002","self:1456074695639040006","armed","ws","attack","skill:melee","group:basic"]},"faces":[41]}},{"who":{"user_id":1456074443980800030,"name":"Magda","character_id":1456074695639040002,"key":1},"now":{"ask":{"targets":[{"value":50,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"opposed":true,"tags":["skill:meleebasic","melee","armed","parry","ws","defence","foe:1456074695639040006","skill:melee","group:basic"]},"faces":[61]}}],"strikes":[{"attacker":{"who":{"user_id":1456074443980800029,"name":"Orc","character_id":1456074695639040006,"home":[1456074443980800023,1456074443980800026,1456074443980800027],"key":2},"ask":{"targets":[{"value":50,"label":"Melee (Basic)","saved":true,"fallback":"WS"}],"terms":{},"tags":["skill:meleebasic","melee","foe:1456074695639040002","self:1456074695639040006","armed","ws","attack","skill:melee","group:basic"]}},"stance":{"weapon":{"name":"Weapon","damage":7},"strength":30,"toughness":30,"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"defender":{"user_id":1456074443980800030,"name":"Magda","character_id":1456074695639040002,"key":1},"may_parry":true,"defence":"parry","guard":{"weapon":{"name":"Sword","damage":4,"strength":true},"strength":30,"toughness":30,"armour":{"head":1,"left arm":1,"right arm":1,"body":1,"left leg":1,"right leg":1}},"rolls":[0,1],"step":3,"left":7,"full":12}],"steps_before":1,"injures":true}');
CREATE TABLE redraws (
	record_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	PRIMARY KEY (record_id)
);
CREATE TABLE servers (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	installed BOOLEAN, 
	left_at INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074443980800023,1798905013480661452,NULL,NULL);
CREATE TABLE steps (
	fight_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (fight_id, number)
);
INSERT INTO "steps" VALUES(1456074695639040008,1,'{"fight_id":1456074695639040008,"number":1,"before":{},"event":{"type":"joined","combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"keys":{"combatants":0}}');
INSERT INTO "steps" VALUES(1456074947297280000,1,'{"fight_id":1456074947297280000,"number":1,"before":{},"event":{"type":"joined","combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"keys":{"combatants":0}}');
INSERT INTO "steps" VALUES(1456075198955520000,1,'{"fight_id":1456075198955520000,"number":1,"before":{},"event":{"type":"joined","combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"keys":{"combatants":0}}');
INSERT INTO "steps" VALUES(1456074947297280000,2,'{"fight_id":1456074947297280000,"number":2,"before":{"combatants":{"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"toughness":3}}},"event":{"type":"declared","record_id":1456075450613760000},"keys":{}}');
INSERT INTO "steps" VALUES(1456074947297280000,3,'{"fight_id":1456074947297280000,"number":3,"before":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3},"2":{"initiative":30,"agility":30,"health":{"wounds":{"left":12,"full":12}},"npc":true,"acted":true,"toughness":3}},"current":1},"event":{"type":"fought","record_id":1456075450613760000,"strikes":[0]},"keys":{}}');
INSERT INTO "steps" VALUES(1456074695639040008,2,'{"fight_id":1456074695639040008,"number":2,"before":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3}}},"event":{"type":"carried","key":1,"before":{"wounds":{"left":12,"full":12}},"after":{"wounds":{"left":7,"full":12}},"initiative":40,"agility":30},"keys":{}}');
INSERT INTO "steps" VALUES(1456075198955520000,2,'{"fight_id":1456075198955520000,"number":2,"before":{"combatants":{"1":{"initiative":40,"agility":30,"health":{"wounds":{"left":12,"full":12}},"toughness":3}}},"event":{"type":"carried","key":1,"before":{"wounds":{"left":12,"full":12}},"after":{"wounds":{"left":7,"full":12}},"initiative":40,"agility":30},"keys":{}}');
CREATE INDEX documents_by_owner ON documents (owner_id);
CREATE INDEX records_waiting ON records (waits_in, id) WHERE waits_in IS NOT NULL;
CREATE INDEX records_linked ON records (parent_id, position) WHERE parent_id IS NOT NULL;
CREATE INDEX records_by_channel ON records (server_id, channel_id, id);
CREATE INDEX posts_by_record ON posts (record_id);
COMMIT;
