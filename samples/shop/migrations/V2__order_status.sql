ALTER TABLE customers RENAME COLUMN mail TO email;

ALTER TABLE orders
  ADD status ENUM('new', 'paid', 'shipped') NOT NULL DEFAULT 'new',
  ADD CONSTRAINT total_ck CHECK (total >= 0);
