fileset: f
type: external
location: data
properties: {s3-secret-access-key: c4nary}
comment: Scans
