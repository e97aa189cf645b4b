/** Temporary projects that use the package, as a developer's would. */
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { capture } from "../../../scripts/support/programs.mjs";

export class Project {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "softmargin-user-")));

  constructor() {
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  write(name: string, text: string): string {
    const path = join(this.folder, name);
    writeFileSync(path, text);
    return path;
  }

  /** What a program prints. It must succeed, and so must end by itself. */
  async run(...words: string[]): Promise<string> {
    const { ok, stdout, stderr } = await capture(words, { cwd: this.folder, timeout: 100_000 });
    if (!ok) throw new Error(`"${words.join(" ")}" failed or did not end.\n${stdout}${stderr}`);
    return stdout;
  }

  /** What a script prints, when Node runs it from a file of this name. */
  runScript(name: string, source: string): Promise<string> {
    return this.run(process.execPath, this.write(name, source));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
