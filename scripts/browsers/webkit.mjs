import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts, requireProgram } from '../system.mjs';
import { inputDevices } from './webdriver-input.mjs';

/** The viewport that the runner gives the other browsers. */
const VIEWPORT = { width: 800, height: 600 };

/** Runs test files in WebKitGTK's MiniBrowser, one at a time, on a display of its own. */
export class WebKitLauncher {
  name = 'WebKit';
  // The runner's own WebDriver launcher cannot hold a key down, so this one poses as Puppeteer to the input plugins.
  type = 'puppeteer';
  concurrency = 1;

  #driverPath = requireProgram(['WebKitWebDriver'], ['webkit2gtk-driver']);
  #displayPath = requireProgram(['Xvfb'], ['xvfb']);
  #processes = [];
  #home;
  #base;
  #started;
  #urls = new Map();
  #page = {
    ...inputDevices((source) => this.#send('POST', '/actions', { actions: [source] })),
    setViewport: (size) => this.#setViewport(size),
  };

  async #send(method, path, body) {
    const response = await fetch(this.#base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver, ${path}: ${value.error} ${value.message}`);
    return value;
  }

  #spawn(...args) {
    const child = spawn(...args);
    process.once('exit', () => child.kill());
    this.#processes.unshift(child);
    return child;
  }

  async #startDriver() {
    const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'];
    const display = this.#spawn(this.#displayPath, screen, { stdio: ['ignore', 'pipe', 'ignore'] });
    const [number] = await once(display.stdout, 'data');
    this.#home = mkdtempSync(join(tmpdir(), 'webkit-'));
    const env = { PATH: process.env.PATH, HOME: this.#home, LANG: 'en_US.UTF-8', DISPLAY: `:${Number(number)}` };
    const [port] = await freePorts(1);
    const driver = this.#spawn(this.#driverPath, [`--port=${port}`], {
      stdio: 'ignore',
      // Compositing in software costs more than all the tests together.
      env: { ...env, WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' },
    });
    this.#base = `http://127.0.0.1:${port}`;
    while (!(await this.#send('GET', '/status').catch(() => undefined))) {
      if (driver.exitCode !== null) throw new Error(`WebKitWebDriver exited with ${driver.exitCode}`);
      await sleep(50);
    }
  }

  async #start() {
    await this.#startDriver();
    const { sessionId } = await this.#send('POST', '/session', { capabilities: {} });
    this.#base += `/session/${sessionId}`;
    await this.#setViewport(VIEWPORT);
  }

  async #setViewport({ width, height }) {
    const script = 'return [outerWidth - innerWidth, outerHeight - innerHeight]';
    const [x, y] = await this.#send('POST', '/execute/sync', { script, args: [] });
    await this.#send('POST', '/window/rect', { width: width + x, height: height + y });
  }

  async startSession(id, url) {
    await (this.#started ??= this.#start());
    this.#urls.set(id, url);
    await this.#send('POST', '/url', { url });
  }

  async stopSession(id) {
    await this.#send('POST', '/url', { url: 'about:blank' });
    this.#urls.delete(id);
    return {};
  }

  isActive = (id) => this.#urls.has(id);
  getBrowserUrl = (id) => this.#urls.get(id);
  getPage = () => this.#page;

  async stop() {
    if (!this.#started) return;
    await this.#send('DELETE', '').catch(() => undefined);
    for (const child of this.#processes) if (child.kill()) await once(child, 'exit');
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 3 });
  }
}
