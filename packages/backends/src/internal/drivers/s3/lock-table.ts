/** The DynamoDB table that holds locks, and beside each the digest of its state. */
import { type Service, unless } from "./service.ts";

/** An item has its id and one of these. */
type Field = "Info" | "Digest";

/** One table, whose key is the string `LockID`. */
export class LockTable {
  readonly name: string;
  readonly #dynamodb: Service;

  constructor(dynamodb: Service, name: string) {
    this.name = name;
    this.#dynamodb = dynamodb;
  }

  /** An item's field, empty if the item lacks it. Undefined if there is no such item. */
  async get(id: string, field: Field): Promise<string | undefined> {
    const body = await this.#call("GetItem", { Key: { LockID: { S: id } }, ConsistentRead: true });
    const { Item } = JSON.parse(body.toString()) as { Item?: Partial<Record<Field, { S?: string }>> };
    return Item && (Item[field]?.S ?? "");
  }

  async putDigest(id: string, digest: string): Promise<void> {
    await this.#call("PutItem", { Item: { LockID: { S: id }, Digest: { S: digest } } });
  }

  /** Adds a lock unless there is one, and tells whether it did. */
  async create(id: string, info: string): Promise<boolean> {
    const input = {
      Item: { LockID: { S: id }, Info: { S: info } },
      ConditionExpression: "attribute_not_exists(LockID)",
    };
    return (await unless("ConditionalCheckFailedException", this.#call("PutItem", input))) !== undefined;
  }

  /** Deletes an item; given the record of a lock, only while the item still holds that. */
  async delete(id: string, info?: string): Promise<void> {
    const condition = info && {
      ConditionExpression: "Info = :info",
      ExpressionAttributeValues: { ":info": { S: info } },
    };
    await unless(
      "ConditionalCheckFailedException",
      this.#call("DeleteItem", { Key: { LockID: { S: id } }, ...condition }),
    );
  }

  #call(action: string, input: object): Promise<Buffer> {
    const headers = { "content-type": "application/x-amz-json-1.0", "x-amz-target": `DynamoDB_20120810.${action}` };
    return this.#dynamodb.call({ method: "POST", headers, body: JSON.stringify({ TableName: this.name, ...input }) });
  }
}
