CREATE CATALOG c WITH ('type'='paimon');
USE CATALOG c;
USE s;
CREATE TABLE stock (
  id BIGINT,
  dt STRING COMMENT 'l''été',
  at TIMESTAMP_LTZ(3),
  box ROW<w INT NOT NULL, tags MULTISET<STRING>>,
  PRIMARY KEY (id, dt) NOT ENFORCED
) PARTITIONED BY (dt) WITH ('bucket'='4');
ALTER TABLE stock ADD (n INT FIRST, m BYTES);
ALTER TABLE stock MODIFY n BIGINT;
ALTER TABLE stock RENAME m TO raw;
ALTER TABLE stock SET ('a'='b');
ALTER TABLE stock RESET ('a');
CREATE TABLE more WITH ('bucket'='2') LIKE stock;
