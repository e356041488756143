PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
    url INTEGER PRIMARY KEY,
    status INTEGER NOT NULL,  -- 0 if there was none
    error TEXT NOT NULL,
    detail TEXT NOT NULL,
    location INTEGER NOT NULL,  -- this and the next two are URL ids, or -1
    refresh INTEGER NOT NULL,
    canonical INTEGER NOT NULL,
    content_type TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    traits INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    wording INTEGER NOT NULL,
    headline INTEGER NOT NULL,
    size INTEGER NOT NULL,
    seconds REAL NOT NULL,
    notes TEXT NOT NULL,  -- JSON
    -- A page's links are two JSON arrays of ids, side by side: a row for each link would take longer than the crawl.
    targets TEXT NOT NULL,
    labels TEXT NOT NULL,
    etag TEXT NOT NULL,
    modified TEXT NOT NULL,
    checked REAL NOT NULL,  -- Unix time
    anchors TEXT NOT NULL,  -- JSON
    text TEXT NOT NULL
);
INSERT INTO "answers" VALUES(0,200,'','',-1,-1,-1,'text/html','html','Welcome - Hilltop Bakery',129,70396293528001898,32268061883812687,16192890332036900,622,0.0,'[]','[1,0,2,3,4,5,6,7,8]','[0,1,2,3,4,5,6,7,8]','','',1.79886774086616253853e+09,'[]','A small site with planted faults, for trying linkspider without a network.
See
, or learn to
.
This week:
.');
INSERT INTO "answers" VALUES(1,200,'','',-1,-1,-1,'text/css','css','',1,0,0,0,144,0.0,'[]','[18]','[18]','','',1.79886774087621569633e+09,'[]','');
INSERT INTO "answers" VALUES(2,200,'','',-1,-1,-1,'text/html','html','Breads - Hilltop Bakery',4225,39576629562690617,43133021341535191,13660972411881301,506,0.0,'[]','[1,0,2,3,4,11,12]','[0,1,2,3,4,9,10]','','',1.79886774086938595772e+09,'["rye","baguette"]','Dark and sour. It takes
.');
INSERT INTO "answers" VALUES(3,200,'','',-1,-1,-1,'text/html','html','Baking guide - Hilltop Bakery',4225,58172919848850884,50942025170312299,41948474134009896,518,0.0,'[]','[1,0,2,3,4,7,10,13]','[0,1,2,3,4,11,12,13]','','',1.79886774086941576004e+09,'[]','');
INSERT INTO "answers" VALUES(4,200,'','',-1,-1,-1,'text/html','html','Visit - Hilltop Bakery',129,53456400607458692,28591636480896718,39964633638140682,586,0.0,'[]','[1,0,2,3,4,14,15,16]','[0,1,2,3,4,14,15,16]','','',1.79886774086943745613e+09,'[]','Open Tuesday to Saturday. Call
.
Orders go to
.
While you wait, read the
.');
INSERT INTO "answers" VALUES(5,200,'','',-1,-1,-1,'image/svg+xml','','',0,0,0,0,125,0.0,'[]','[]','[]','','',1.79886774087626218796e+09,'[]','');
INSERT INTO "answers" VALUES(7,200,'','',-1,-1,-1,'text/html','html','Keeping a starter - Hilltop Bakery',129,52248161982594131,26888204809941751,22287695564800923,459,0.0,'[]','[1,0,2,3,4,17]','[0,1,2,3,4,17]','','',1.79886774086945152283e+09,'[]','Feed it flour and water each day.
Then go on to
.');
INSERT INTO "answers" VALUES(8,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774086947250366e+09,'[]','');
INSERT INTO "answers" VALUES(9,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774094460988045e+09,'[]','');
INSERT INTO "answers" VALUES(10,200,'','',-1,-1,-1,'text/html','html','Shaping and proofing - Hilltop Bakery',129,47565294050782301,16056650846953659,70861398083545145,427,0.0,'[]','[1,0,2,3,4]','[0,1,2,3,4]','','',1.79886774089214468002e+09,'["proofing"]','Fold the dough towards its middle.
Leave it overnight in the cold.');
INSERT INTO "answers" VALUES(12,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774089220666885e+09,'[]','');
INSERT INTO "answers" VALUES(13,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774089227557182e+09,'[]','');
INSERT INTO "answers" VALUES(15,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774089276862144e+09,'[]','');
INSERT INTO "answers" VALUES(16,301,'','',3,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774089282345772e+09,'[]','');
INSERT INTO "answers" VALUES(18,404,'','',-1,-1,-1,'','','',0,0,0,0,0,0.0,'[]','[]','[]','','',1.79886774089302134514e+09,'[]','');
INSERT INTO "answers" VALUES(19,200,'','',-1,-1,-1,'text/html','html','Winter menu - Hilltop Bakery',4225,12144951489690553,1805714480988325,14413157099371243,377,0.0,'[]','[1,0,2,3,4]','[0,1,2,3,4]','','',1798867740.94504,'[]','Stollen, until it runs out.');
CREATE TABLE labels (id INTEGER PRIMARY KEY, label TEXT NOT NULL);
INSERT INTO "labels" VALUES(0,'link stylesheet	');
INSERT INTO "labels" VALUES(1,'a	Home');
INSERT INTO "labels" VALUES(2,'a	Breads');
INSERT INTO "labels" VALUES(3,'a	Baking guide');
INSERT INTO "labels" VALUES(4,'a	Visit');
INSERT INTO "labels" VALUES(5,'img	A loaf');
INSERT INTO "labels" VALUES(6,'a	our rye');
INSERT INTO "labels" VALUES(7,'a	keep a starter');
INSERT INTO "labels" VALUES(8,'a	all the loaves');
INSERT INTO "labels" VALUES(9,'a	a long proof');
INSERT INTO "labels" VALUES(10,'img	A baguette');
INSERT INTO "labels" VALUES(11,'a	Keeping a starter');
INSERT INTO "labels" VALUES(12,'a	Shaping and proofing');
INSERT INTO "labels" VALUES(13,'a	Ovens');
INSERT INTO "labels" VALUES(14,'a	555 0100');
INSERT INTO "labels" VALUES(15,'a	our order desk');
INSERT INTO "labels" VALUES(16,'a	guide');
INSERT INTO "labels" VALUES(17,'a	proofing');
INSERT INTO "labels" VALUES(18,'css	');
CREATE TABLE meta (key TEXT PRIMARY KEY, value);
INSERT INTO "meta" VALUES('losses',X'78016B59929E9F97DAB0B2342F392335393B35A56149526272F684A5B9F965A9291300E51B0E3A');
INSERT INTO "meta" VALUES('run','{"options":{"depth":null,"max_children":null,"max_urls":2000000,"offsite":"check","scope":"folder","include":[],"exclude":[],"robots":true,"user_agent":"Mozilla/5.0 (compatible; linkspider/0.1.0)","ca_file":null,"render":"never","clean_urls":false,"reports":["csv","html","json"],"checks":["all"],"fail_on":["error"],"offsite_runs":1,"ignore_file":null},"starts":["https://bakery.example/"],"started":1798867740.8469608,"version":"0.1.0","logs_in":false,"keeps_text":true,"extractors":[],"local":"https://bakery.example/","folder":"demo","files":{"https://bakery.example/breads.html":"demo/breads.html","https://bakery.example/index.html":"demo/index.html","https://bakery.example/style.css":"demo/style.css","https://bakery.example/visit.html":"demo/visit.html","https://bakery.example/winter-menu.html":"demo/winter-menu.html","https://bakery.example/img/loaf.svg":"demo/img/loaf.svg","https://bakery.example/guide/index.html":"demo/guide/index.html","https://bakery.example/guide/shaping.html":"demo/guide/shaping.html","https://bakery.example/guide/starter.html":"demo/guide/starter.html"},"has_inventory":true,"sitemaps":["https://bakery.example/sitemap.xml"],"seconds":0.09563971999978094,"finished":true}');
INSERT INTO "meta" VALUES('inherited',X'78019595C16B134114C65B912A9E3D78111EB160026D368955A122680F1E14C48B279165927DD95DB33BB3BC994DDA8BE041EFF5220A42C124B682B528EA41BDB40515410F9E56042F5E3DF90F38B36D6D5ABA497A9CE1CD7EEFFDDEFBDEDE6D4B5FE1FC5B4FA9484E5B56953590E68A38CBC22840AB4D3197A38B11896A80A17CF4B85B25D140BEC485B2EB22E64E92CB783A43C81C59F45418BCD0D19046437EAA3455E82091A0B5F5837F5FFD5E5F5BE6D844824B2C9008376E3EAB942A67274BE5C952657474750FC19319826EEC3B688926F201AA2B73D1F870AA2BA12FA5CF5DBB4ECC0D91ABA4D2575C7A2CD2E169D127AE9110757D7AA73C8488B9081E93C005C8B8E601E3354FD07F123F5FFF591E2EA71EF45924FCD0D58D7463540A8BB7223793FF58B7B6BA6FD5F10C0446B5E52153C588674B5EBEF3EBF8BE25273224053948F2C2CEA1CDACF6E183CF6F06490B8A3CC6DBA65D4916DE96CF15D2A49E8738ED74725E3735F07903EA244230ED36A682C0180094486FEA7E80E06028ACDDCF9FB618713D27DA0F9FBE2F340664B848E8F88435B51421858CEBA17C9F41273544723AD49670B4FD085C211C934FBF780BF2A74AE5424F5243607B2938DA3105B64E68CE5638ABE4C287BE2A49D700D379E915A2CD5F81F4D134E4665843B38034F71CE4CFA460E504080ED60458D5EDADA24F4D5F834E7BA00F1BFE978A91EECEAECB1E5F6AE7395086501016CE416E4BA89C0A6DE86C7FB6D0D6AB0BD7D68F1908665B19C718AFDECE5FBF3F44B7F6029314FA92E92D20B1332835102360B019AB39F5A66FCABAA2030CC7AC980D585BE51D362B71F0327E1E0AA9ECAD9FC1918E22E4CEFCBDB6F243FC72F1C7D7DCC7A357BF758C77E4A16EBAE3E5D8E2E674CB034F38B6463A757F169D917F4DF38225');
INSERT INTO "meta" VALUES('written',X'78016B5A529C59927A8461695A664E6A71FBAAF4A2C4820CBDACE2FCBC4967398CCF4B7CBBB3F677D98DB495399979D9C57AC9C56593CE0A9A8085FF706E9AB72237B1402FA3243767D2390646B90310E56D31156BF24B4B803A522172675D5C20327B3417AD2C484C4F851AC4B912229C5BD6B6A6A0283F292735172AC3150C9129C89DB6BA28B520BFA8046AD2A75E88C44FC72A00B48A5F3B');
INSERT INTO "meta" VALUES('bequeathed',X'78019595C16B135110C64B902A9E3D781186583081369BC45AA122680F1E14C48B2791E5253BD95DB3FBDE32EF6DD35E040F7AB71751110A26B115AC45510FEAA52DA8087AF0B42278F1EAC97FC0F7B6AD8DA59BA4C7B7CCE49BF9CD7C93DB6DE92BBCFBC6532A92D39655634DA4F912CEB1300AD06A53CC656E2922510B30940F1E756B249AC897B9507643C4DC49F219A93384CC91254F85C1731D0D69341426CB93C50E12095ADF38F0E7E5AF8DF5158EB34870810512E1DAF5A7D572F5F444B93251AEE6726B7B089EC8107463DF414BCC221FA0BA3A1F8D0DA7BA1AFA52FADCB51BC4DC10B94AAA7DC5A5C7221D9E367DFC0A09D1D0AFB7CA4388988BE031095C808CEB1E305EF704FD23F1E3D5EF95E16AEA419F45C20F5D3D483746A5B074237233F98F76EB6BFB561DCB4060545B1E32558A78B6E4C55B3F8FED5B723C4352908324CFFDBFB499DDDEBFF7E9F520694191C778DB8C2BC9C2DBF2B9429AD0FB10A7934ECEEAA1063E6F4283440866DCC6541018038012E997861F2038180A6B77FA931623AEF744FBE1E3B7C5E6800A97081D9FB0AE9623A49071BD94EF32E8A486484E85DA128EB61F812B8463EAE9176F41E164B952EC296A086C2F04473BA6C0D605CDDB0AE7945C7CDF5725E91A60BA2E7D42B4F9AB90264D437E8635350B486BCF43612A052BC74170B0C6C1AAED5C15FD9AF535E87406FAB1E97FA918E9E9ECFAD8E34BED3C072A100AC2E219C86F0B5552A14D9D9D9F2DB6F5E9C2F58DA30682B956C631C6AB370B57178698D65E6092625F32BD0D247606A52662040CB66235A7DEF24D5B977480E19815B3096BBBBD43E6240E3EC6CF422195BDFD6770B8A308B9B370A7ADFC103F9FFFFE25FFE1C8E5AF1DE31D79B09BDE7839BAB4B5DD32F798636BA4D3F0E7D019E9CD999A7C3854CE5F843E9870');
INSERT INTO "meta" VALUES('tidy','yes');
CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL, document INTEGER NOT NULL);
INSERT INTO "urls" VALUES(0,'https://bakery.example/',0);
INSERT INTO "urls" VALUES(1,'https://bakery.example/style.css',1);
INSERT INTO "urls" VALUES(2,'https://bakery.example/breads.html',2);
INSERT INTO "urls" VALUES(3,'https://bakery.example/guide/',3);
INSERT INTO "urls" VALUES(4,'https://bakery.example/visit.html',4);
INSERT INTO "urls" VALUES(5,'https://bakery.example/img/loaf.svg',5);
INSERT INTO "urls" VALUES(6,'https://bakery.example/breads.html#rye',2);
INSERT INTO "urls" VALUES(7,'https://bakery.example/guide/starter.html',7);
INSERT INTO "urls" VALUES(8,'https://bakery.example/Breads.html',8);
INSERT INTO "urls" VALUES(9,'https://bakery.example/sitemap.xml',9);
INSERT INTO "urls" VALUES(10,'https://bakery.example/guide/shaping.html',10);
INSERT INTO "urls" VALUES(11,'https://bakery.example/guide/shaping.html#proofing',10);
INSERT INTO "urls" VALUES(12,'https://bakery.example/img/baguette.jpg',12);
INSERT INTO "urls" VALUES(13,'https://bakery.example/guide/ovens.html',13);
INSERT INTO "urls" VALUES(14,'tel:+15550100',14);
INSERT INTO "urls" VALUES(15,'https://bakery.example/orders@bakery.example',15);
INSERT INTO "urls" VALUES(16,'https://bakery.example/guide',16);
INSERT INTO "urls" VALUES(17,'https://bakery.example/guide/shaping.html#Proofing',10);
INSERT INTO "urls" VALUES(18,'https://bakery.example/img/wheat.png',18);
INSERT INTO "urls" VALUES(19,'https://bakery.example/winter-menu.html',19);
CREATE VIEW links AS
SELECT source.url AS source, target.url AS target, link.key AS position,
       substr(label, 1, instr(label, char(9)) - 1) AS tag, substr(label, instr(label, char(9)) + 1) AS text
FROM answers
JOIN json_each(answers.targets) AS link
JOIN urls AS source ON source.id = answers.url
JOIN urls AS target ON target.id = link.value
JOIN labels ON labels.id = json_extract(answers.labels, '$[' || link.key || ']');
COMMIT;
