/** The arguments of each backend, which are OpenTofu's. */
import { type Attribute, type Block, blockOf, nestedAttribute } from "@terrane/schema";
import { boolType, mapType, numberType, setType, stringType, type Type } from "@terrane/values";

type Attributes = Record<string, Attribute>;

/** Optional arguments of one type, named in a string and parted by white space. */
function optional(type: Type, names: string, flags: Partial<Attribute> = {}): Attributes {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, { type, optional: true, ...flags }]));
}

function secret(names: string): Attributes {
  return optional(stringType, names, { sensitive: true });
}

function required(names: string): Attributes {
  return optional(stringType, names, { optional: false, required: true });
}

function object(attributes: Attributes): Attribute {
  return nestedAttribute("single", attributes, { optional: true });
}

function s3(): Attributes {
  const role = {
    ...optional(stringType, "duration policy session_name"),
    ...optional(setType(stringType), "policy_arns"),
  };
  return {
    ...required("bucket key"),
    ...secret("secret_key token sse_customer_key"),
    ...optional(
      stringType,
      `region access_key profile acl kms_key_id dynamodb_table workspace_key_prefix sts_region retry_mode
       endpoint dynamodb_endpoint iam_endpoint sts_endpoint shared_credentials_file custom_ca_bundle
       ec2_metadata_service_endpoint ec2_metadata_service_endpoint_mode http_proxy https_proxy no_proxy
       role_arn session_name external_id assume_role_policy`,
    ),
    ...optional(
      boolType,
      `encrypt use_lockfile use_path_style force_path_style insecure use_dualstack_endpoint use_fips_endpoint
       skip_credentials_validation skip_metadata_api_check skip_region_validation skip_requesting_account_id skip_s3_checksum`,
    ),
    ...optional(numberType, "max_retries assume_role_duration_seconds"),
    ...optional(
      setType(stringType),
      `shared_credentials_files shared_config_files allowed_account_ids forbidden_account_ids
       assume_role_policy_arns assume_role_transitive_tag_keys`,
    ),
    ...optional(mapType(stringType), "assume_role_tags state_tags lock_tags"),
    endpoints: object(optional(stringType, "s3 iam sts dynamodb")),
    assume_role: object({
      ...role,
      ...required("role_arn"),
      ...optional(stringType, "external_id"),
      ...optional(mapType(stringType), "tags"),
      ...optional(setType(stringType), "transitive_tag_keys"),
    }),
    assume_role_with_web_identity: object({
      ...role,
      ...optional(stringType, "role_arn web_identity_token_file"),
      ...secret("web_identity_token"),
    }),
  };
}

const ARGUMENTS = {
  consul: (): Attributes => ({
    ...required("path"),
    ...secret("access_token http_auth"),
    ...optional(stringType, "address scheme datacenter ca_file cert_file key_file"),
    ...optional(boolType, "gzip lock"),
  }),
  http: (): Attributes => ({
    ...secret("password client_private_key_pem"),
    ...optional(
      stringType,
      `address update_method lock_address lock_method unlock_address unlock_method username
       client_ca_certificate_pem client_certificate_pem`,
    ),
    ...optional(boolType, "skip_cert_verification"),
    ...optional(numberType, "retry_max retry_wait_min retry_wait_max"),
    ...optional(mapType(stringType), "headers"),
  }),
  local: (): Attributes => optional(stringType, "path workspace_dir"),
  pg: (): Attributes => ({
    ...secret("conn_str"),
    ...optional(stringType, "schema_name table_name index_name"),
    ...optional(boolType, "skip_schema_creation skip_table_creation skip_index_creation"),
  }),
  s3,
};

/** The name of a backend that Terrane has. */
export type BackendType = keyof typeof ARGUMENTS;

/** The schema of a backend's block. */
export function schemaOf(type: BackendType): Block {
  return blockOf({ attributes: ARGUMENTS[type]() });
}
