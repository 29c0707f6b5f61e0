# What a 1.3.0 server takes and its OpenAPI files leave out. Each entry is merged into its file.
openapi.yaml:
  paths:
    /version: {get: {}}
indexes.yaml:
  components:
    schemas:
      IndexSpec:
        properties:
          indexType:
            enum: [data_skipping_minmax, data_skipping_bloom_filter]
tables.yaml:
  components:
    schemas:
      TableUpdateRequest:
        oneOf:
          - $ref: '#/components/schemas/AddIndex'
          - $ref: '#/components/schemas/DeleteIndex'
        discriminator:
          mapping:
            addTableIndex: '#/components/schemas/AddIndex'
            deleteTableIndex: '#/components/schemas/DeleteIndex'
      AddIndex:
        required: ['@type', index]
        properties:
          '@type': {enum: [addTableIndex]}
          index: {$ref: './indexes.yaml#/components/schemas/IndexSpec'}
      DeleteIndex:
        required: ['@type', name]
        properties:
          '@type': {enum: [deleteTableIndex]}
owners.yaml:
  components:
    parameters:
      metadataObjectTypeOfOwner:
        schema:
          enum: [view, tag, policy]
datatype.yaml:
  components:
    schemas:
      DataType:
        oneOf:
          - $ref: '#/components/schemas/ExternalType'
      ExternalType:
        type: object
        required: [type, catalogString]
        properties:
          type: {enum: [external]}
