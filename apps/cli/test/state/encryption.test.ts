import { readdirSync } from "node:fs";
import { describeWith } from "@terrane/presets/testing";
import { expect, test } from "vitest";
import { APPLY, gate, workplace } from "./programs.ts";

const ENCRYPTION = `
  variable "passphrase" { sensitive = true }
  terraform {
    encryption {
      key_provider "pbkdf2" "main" {
        passphrase = var.passphrase
        iterations = 200000
      }
      method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
      state {
        method   = method.aes_gcm.main
        enforced = true
      }
      plan { method = method.aes_gcm.main }
      remote_state_data_sources {
        default { method = method.aes_gcm.main }
      }
    }
  }
`;
const SECRET =
  'resource "terraform_data" "a" { input = join("", ["hun", "ter2"]) }\noutput "a" { value = terraform_data.a.output }\n';

const encrypted = (main) =>
  workplace(
    { "encryption.tf": ENCRYPTION, "main.tf": main },
    { TF_VAR_passphrase: "a passphrase that is long enough" },
  );
const written = (place) =>
  Object.fromEntries(
    readdirSync(place.directory)
      .filter((name) => /tfstate|saved/.test(name))
      .map((name) => [name, place.read(name)]),
  );

describeWith(["tofu"], "beside OpenTofu", () => {
  test("each program opens the state that the other encrypted, and a wrong passphrase changes nothing", async () => {
    const place = encrypted(SECRET);
    await place.tofu(...APPLY);
    await place.terrane("plan", "-replace=terraform_data.a", "-out=saved");
    expect(await place.terrane("apply", "saved")).toContain("1 added, 0 changed, 1 destroyed");
    expect(await place.tofu("plan")).toContain("No changes");
    const before = written(place);
    expect(Object.values(before).map((text) => /^\{.*"encrypted_data"/.test(text))).toEqual([true, true, true]);

    const reader = encrypted(`
      data "terraform_remote_state" "base" {
        backend = "local"
        config  = { path = "${place.directory}/terraform.tfstate" }
      }
      output "a" { value = data.terraform_remote_state.base.outputs.a }`);
    expect(await reader.terrane("plan")).toContain("hunter2");

    place.env.TF_VAR_passphrase = "a passphrase that is quite wrong";
    for (const args of [APPLY, ["destroy", "-auto-approve"], ["state", "rm", "terraform_data.a"], ["show", "saved"]])
      expect(await place.attempt(...args)).toMatchObject({
        code: 1,
        output: expect.stringContaining("Cannot decrypt"),
      });
    expect(written(place)).toEqual(before);
  });
});

test("a killed apply leaves no secret readable, and loses nothing", async () => {
  const place = encrypted(SECRET + gate("gate", "depends_on = [terraform_data.a]"));
  const apply = place.start("terrane", APPLY);
  await apply.prints("Executing");
  apply.child.kill("SIGKILL");
  await apply.ended;
  place.write({ go: "" });
  expect(Object.keys(written(place))).toContain(".terraform.tfstate.journal");
  expect(JSON.stringify(written(place))).not.toMatch(/hunter2|terraform_data/);
  expect(await place.terrane("state", "show", "terraform_data.a")).toContain("hunter2");
});
