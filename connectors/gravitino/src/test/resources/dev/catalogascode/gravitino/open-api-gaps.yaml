# What a 1.3.0 server takes and its OpenAPI files leave out. Each entry is merged into its file.
openapi.yaml:
  paths:
    /version: {get: {}}
