/** One run: an estate is made, changed under a fault, repaired by a later apply, and destroyed. */
import type { ChildProcess } from "node:child_process";
import { listenAsPlugin } from "@terrane/plugin/server";
import * as Effect from "effect/Effect";
import { withScratch, writeFiles } from "../files.ts";
import { Author } from "../generator/author.ts";
import { edit, moveOn } from "../generator/edits.ts";
import { render } from "../generator/render.ts";
import { inProcess } from "../players.ts";
import type { Finished, Place, Program } from "../program.ts";
import { Random } from "../random.ts";
import { fromWholeSteps, type Scenario } from "../scenario/format.ts";
import { itemsOf, jsonOf, labelOf, membersOf } from "../scenario/leaves.ts";
import { SIM_SOURCE } from "../simulated/provider.ts";
import { Cloud } from "./cloud.ts";
import { FAULTS, type Fault, Injector } from "./injector.ts";
import { type Storage, startStorage } from "./storage.ts";

/** How a run went. */
export interface FaultRun {
  readonly seed: number;
  readonly fault: Fault;
  /** Whether the apply came as far as the fault. */
  readonly fired: boolean;
  /** How many objects the state lacked afterwards, each of which had to be announced. */
  readonly strays: number;
  /** Its configurations, as a scenario without the fault. */
  readonly scenario: Scenario;
  /** The checks that did not hold. */
  readonly problems: readonly string[];
}

class Broken extends Error {}

const APPLY = ["apply", "-auto-approve"];

/** Two configurations in a row, without what lets an object outlive its use or leave the state on purpose. */
function configurations(random: Random): Record<string, string>[] {
  const author = new Author(random, true);
  return [0, random.between(3, 7)].map((edits) => {
    for (let left = edits; left > 0; left--) edit(author);
    const statements = author.estate.modules.map((module) =>
      module.statements.filter((text) => text.startsWith("moved")),
    );
    moveOn(author);
    for (const [index, module] of author.estate.modules.entries()) {
      module.statements = statements[index]!;
      for (const block of module.blocks) block.ignored = undefined;
    }
    return render(author.estate);
  });
}

class Trial {
  readonly cloud = new Cloud();
  readonly #random: Random;
  readonly #place: Place;

  constructor(random: Random, place: Place) {
    this.#random = random;
    this.#place = place;
  }

  /** A command that meets no fault, and must end with one of the statuses. */
  async sound(purpose: string, args: readonly string[], statuses = [0]): Promise<Finished> {
    this.cloud.begin();
    const injector = new Injector(this.cloud, this.#random);
    const done = await inProcess(() => injector.provider())(["-no-color", ...args], this.#place);
    if (statuses.includes(done.status)) return done;
    throw new Broken(
      `${purpose} ended with status ${done.status}: ${(done.stderr || done.stdout).replace(/\s+/g, " ").slice(0, 400)}`,
    );
  }

  /** Signals and kills need a real process, which reaches the cloud through the plugin protocol. */
  async #signalled(terrane: Program, args: readonly string[], injector: Injector, fault: Fault): Promise<Finished> {
    let child: ChildProcess | undefined;
    const signal = fault === "kill" ? "SIGKILL" : this.#random.pick(["SIGINT", "SIGTERM"] as const);
    const send = Effect.andThen(
      Effect.sync(() => child?.kill(signal)),
      Effect.sleep(15),
    );
    injector.strike = () => (fault === "two signals" ? Effect.andThen(send, send) : send);
    let running = 0;
    const provider = injector.provider();
    const counted: typeof provider.applyResourceChange = (request) =>
      Effect.acquireUseRelease(
        Effect.sync(() => running++),
        () => provider.applyResourceChange(request),
        () => Effect.sync(() => running--),
      );
    const plugin = await listenAsPlugin({ ...provider, applyResourceChange: counted }, SIM_SOURCE);
    try {
      const env = { ...this.#place.env, TF_REATTACH_PROVIDERS: plugin.reattach };
      return await terrane(args, { ...this.#place, env, onSpawn: (spawned) => (child = spawned) });
    } finally {
      plugin.close();
      while (running > 0) await Effect.runPromise(Effect.sleep(5));
    }
  }

  /** A command under a fault. */
  async faulty(
    terrane: Program,
    args: readonly string[],
    fault: Fault,
    storage: Storage | undefined,
  ): Promise<Injector> {
    const plan = await this.sound("the plan", ["plan", ...args.slice(APPLY.length)]);
    const operations =
      /^Plan: .*/m
        .exec(plan.stdout)?.[0]
        .match(/\d+/g)
        ?.reduce((sum, count) => sum + Number(count), 0) ?? 1;
    const injector = new Injector(
      this.cloud,
      this.#random,
      fault,
      fault === "error in a read or plan" ? 4 * operations : operations,
    );
    if (storage) {
      const health = this.#random.pick(["refusing", "misleading"] as const);
      injector.strike = () => Effect.sync(() => void (storage.health = health));
      if (this.#random.chance(0.15)) storage.health = health;
      injector.fired = storage.health === health;
    }
    this.cloud.begin();
    const done = ["signal", "two signals", "kill"].includes(fault)
      ? await this.#signalled(terrane, args, injector, fault)
      : await inProcess(() => injector.provider())(args, this.#place);
    if (storage) storage.health = "sound";
    if (done.stderr.includes("failed unexpectedly"))
      throw new Broken(`Terrane broke down: ${done.stderr.slice(0, 600)}`);
    const mustFail = injector.fired && /error|crash|invalid|storage/.test(fault);
    if (mustFail && done.status === 0) throw new Broken("the apply hid the fault: it ended with status 0");
    if ((fault === "slow call" || !injector.fired) && done.status !== 0)
      throw new Broken(`the apply failed for no reason: ${done.stderr.slice(0, 400)}`);
    return injector;
  }

  /** The ids of the objects in the state, deposed ones included, with the journal replayed. */
  async recorded(): Promise<string[]> {
    const state = jsonOf((await this.sound("reading the state", ["state", "pull"])).stdout);
    return itemsOf(membersOf(state).get("resources"))
      .map(membersOf)
      .filter((resource) => resource.get("type") === "sim_object")
      .flatMap((resource) => itemsOf(resource.get("instances")))
      .map((instance) => labelOf(membersOf(membersOf(instance).get("attributes")).get("id")));
  }

  /** Checks that each object outside the state is announced, and deletes it as the warning asks. */
  async clearStrays({ unheard }: Injector): Promise<number> {
    const recorded = await this.recorded();
    const strays = [...this.cloud.objects.keys()].filter((id) => !recorded.includes(id));
    if (strays.length === 0) return 0;
    const lost = strays.filter((id) => !unheard.has(id));
    if (lost.length > 0) throw new Broken(`the state lacks ${lost.join(", ")}, although the provider's answer came`);
    const { stdout, stderr } = await this.sound("the plan after the fault", ["plan"], [0, 1]);
    const announced = (stdout + stderr).match(/^ +create \S*sim_object\./gm)?.length ?? 0;
    if (announced < strays.length)
      throw new Broken(`the state lacks ${strays.join(", ")}, but only ${announced} creations are announced`);
    for (const id of strays) this.cloud.objects.delete(id);
    return strays.length;
  }

  /** Checks that the state and the cloud hold the same objects, each once. */
  async tallies(when: string): Promise<void> {
    const [recorded, real] = [(await this.recorded()).sort().join(), [...this.cloud.objects.keys()].sort().join()];
    if (recorded !== real) throw new Broken(`${when} the state holds [${recorded}], but the cloud [${real}]`);
  }
}

/** Plays the run that a seed stands for. `terrane` is the command in a process of its own. */
export function faultRun(terrane: Program, seed: number): Promise<FaultRun> {
  return withScratch(async (cwd) => {
    const random = new Random(seed);
    const [fault, [first, second]] = [FAULTS[seed % FAULTS.length]!, configurations(random)];
    const phase = random.pick(["create", "change", "change", "change", "destroy"] as const);
    const storage = fault === "storage failure" ? await startStorage() : undefined;
    const trial = new Trial(random, { cwd, env: { TF_DATA_DIR: ".terraform" } });
    const write = async (files: Readonly<Record<string, string>>): Promise<void> => {
      writeFiles(cwd, files);
      await trial.sound("init", ["init"]);
    };
    const applies = [first!, ...(phase === "change" ? [second!] : [])].map((texts) => ({ texts, args: [] }));
    const whole = [...applies, { ...applies.at(-1)!, args: ["-destroy"] }];
    const steps = fromWholeSteps(whole.map((step) => ({ ...step, kind: "apply", mustFail: false })));
    const scenario = { intro: `The configurations of the fault run ${seed}: ${fault} during the ${phase}.\n\n`, steps };
    const run = { seed, fault, scenario, fired: false, strays: 0 };
    try {
      if (storage)
        writeFiles(cwd, {
          "backend.tf": `terraform {\n  backend "http" {\n    address = "${storage.address}"\n    retry_max = 0\n  }\n}\n`,
        });
      await write(first!);
      if (phase !== "create") await trial.sound("the first apply", APPLY);
      if (phase === "change") {
        await write(second!);
        // Edits can contradict each other in their moves, or leave no order for one apply. OpenTofu refuses those too.
        const { stderr } = await trial.sound("the plan", ["plan"], [0, 1]);
        if (/^Error: (Cycle among|Move|Ambiguous)/m.test(stderr)) await write(first!);
      }
      const args = phase === "destroy" ? [...APPLY, "-destroy"] : APPLY;
      const injector = await trial.faulty(terrane, args, fault, storage);
      run.fired = injector.fired;
      run.strays = await trial.clearStrays(injector);
      await trial.sound("the apply after the fault", args);
      await trial.tallies("after the next apply");
      await trial.sound("the plan that should find nothing to do", [
        "plan",
        "-detailed-exitcode",
        ...args.slice(APPLY.length),
      ]);
      await trial.sound("the final destroy", [...APPLY, "-destroy"]);
      if (trial.cloud.objects.size > 0)
        throw new Broken(`a destroy left ${[...trial.cloud.objects.keys()].join(", ")}`);
      return { ...run, problems: trial.cloud.violations };
    } catch (thrown) {
      if (thrown instanceof Broken) return { ...run, problems: [...trial.cloud.violations, thrown.message] };
      throw thrown;
    } finally {
      storage?.close();
    }
  });
}
