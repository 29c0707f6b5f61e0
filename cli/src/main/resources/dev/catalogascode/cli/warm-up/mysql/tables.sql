CREATE TABLE users (
  id bigint NOT NULL AUTO_INCREMENT,
  boss bigint DEFAULT NULL,
  name varchar(100) NOT NULL DEFAULT '' COMMENT 'In full',
  PRIMARY KEY (id),
  UNIQUE KEY by_name (name),
  CONSTRAINT boss_fk FOREIGN KEY (boss) REFERENCES users (id)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
