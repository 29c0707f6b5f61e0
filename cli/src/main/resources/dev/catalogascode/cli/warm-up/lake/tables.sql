CREATE TABLE customers (id bigint NOT NULL, name string COMMENT 'In full');
