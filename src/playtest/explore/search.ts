// Goes back to a state that was new, by replay, and plays on from there in some style, over and over.
import { distanceFrom } from '../../driver/conditions/distance.ts';
import { Sight } from '../../driver/conditions/sight.ts';
import { wallClock } from '../game.ts';
import { Archive, rough, type Kind, type Route, type State } from './archive.ts';
import type { Explorable } from './explorable.ts';
import { Hands } from './hands.ts';
import { replayer, type Allowance, type Findings, type SearchPlan, type Stint, type Trail } from './job.ts';
import { Luck } from './luck.ts';

/** Ten minutes, at Scratch's usual frame rate. */
const LONGEST_ATTEMPT = 18_000;
const FRAMES_PER_LOOK = 3;
const SMALL_NEWS_STRETCH = 3;
const FIRST_ATTEMPTS = 2;
const SHORTEST_SPELL = 25;
const SEEDS = 1000;
/** An act that came just before this many stalls is not tried again. */
const STALLS_TO_SHUN = 2;
const MOST_STALLS = 20;

/** How an attempt begins, and for how many frames with nothing new it goes on after that. */
interface Outset<Style> {
  trail: Trail;
  style?: Style;
  /** After how many frames it changes its style, again and again. */
  spell?: number;
  patience: number;
}

const trailTo = ({ seed, input }: Route<unknown>, frames: number): Trail => ({
  seed,
  frames,
  input: input.filter(({ frame }) => frame < frames),
});

export class Search<Style> {
  private readonly luck: Luck;
  private readonly archive = new Archive<Style>();
  private readonly blame = new Map<string | undefined, number>();
  private readonly met: Findings['met'] = [];
  private readonly nearest: number[];
  private closest: Findings['closest'];
  /** The places in an attempt's `seen` that no attempt has set. */
  private unseen?: number[];
  private seen = new Uint8Array();
  private outsets = 0;
  private stalls = 0;

  constructor(
    private readonly explorable: Explorable<Style>,
    private readonly plan: SearchPlan,
  ) {
    this.luck = new Luck(Math.imul(plan.seed, 7919) + Math.imul(plan.stream, 104_729));
    this.nearest = plan.aims.map(() => Infinity);
  }

  async work({ stint, allowance, news }: Stint): Promise<Findings> {
    const { met, archive } = this;
    const findings: Findings = { frames: 0, attempts: 0, met, news: [], stalls: [], isStuck: false, notes: [] };
    const allows = ({ frames, until }: Allowance) => findings.frames < frames && wallClock() < until;
    const metBefore = met.filter(Boolean).length;
    for (const trail of news) if (allows(allowance)) await this.attempt({ trail, patience: 0 }, allowance, findings);
    findings.news = [];
    while (allows(stint) && allows(allowance) && met.filter(Boolean).length === metBefore && !findings.isStuck) {
      const { shelf, state } = archive.choose(this.luck);
      archive.charge(shelf, await this.attempt(this.outset(shelf.kind, state), allowance, findings));
    }
    return { ...findings, closest: this.closest };
  }

  private outset(kind: Kind, state: State<Style> | undefined): Outset<Style> {
    const { luck, plan, explorable } = this;
    const style = (luck.chance(kind === 'way' ? 0.8 : 0.4) && state?.route.style) || explorable.newStyle(luck);
    // In a slow game the first attempts may be the only ones, so they try a little of everything.
    const spell =
      ++this.outsets <= FIRST_ATTEMPTS
        ? SHORTEST_SPELL
        : luck.chance(0.25)
          ? luck.span(SHORTEST_SPELL, 300)
          : undefined;
    if (!state) {
      const seed = plan.seed + (this.unseen && !plan.keepsSeed && luck.chance(0.7) ? luck.between(1, SEEDS) : 0);
      return { trail: { seed, frames: 0, input: [] }, style, spell, patience: luck.span(100, 1500) };
    }
    // An ending often has to be left alone to play out.
    if (kind === 'block' && luck.chance(0.2))
      return {
        trail: trailTo(state.route, state.frames),
        style: explorable.idling(style),
        patience: luck.span(150, 600),
      };
    const stretch = kind === 'age' ? 2 * luck.fraction() : luck.fraction() ** 4;
    // A state may be new only because all was lost a moment before.
    const frames = Math.max(0, state.frames - (luck.chance(0.5) ? 0 : luck.span(2, 200)));
    return {
      trail: trailTo(state.route, frames),
      style,
      spell,
      patience: luck.span(40, 400) + frames * stretch,
    };
  }

  /** Gives the number of frames that it played. */
  private async attempt(
    { trail, style, spell, patience }: Outset<Style>,
    allowance: Allowance,
    findings: Findings,
  ): Promise<number> {
    const { luck, archive, blame, explorable } = this;
    const { aims } = this.plan;
    const attempt = await explorable.attempt(trail.seed, archive, luck);
    const { game, seen } = attempt;
    const hands = new Hands((act) => (blame.get(act) ?? 0) >= STALLS_TO_SHUN);
    const route: Route<Style> = { seed: trail.seed, input: [...trail.input], style };
    const noteProgress = (goal: string, cost: number) => {
      if (archive.shelf('way', `way ${goal}`).note(rough(cost / 30), route, game.frames)) boredom = 0;
    };
    const playIn = (style: Style) => attempt.play(style, hands, noteProgress);
    let moves = style && playIn(style);
    const replay = replayer(trail.input);
    const gauges = aims.map((aim) => distanceFrom(aim, game.read()));
    const sight = aims.length > 0 ? new Sight(aims.at(-1)!, game.read()) : undefined;
    const lastFrame = Math.min(LONGEST_ATTEMPT, allowance.frames - findings.frames);
    const unseenBefore = this.unseen?.length;
    let boredom = 0;
    let worthTelling = 0;
    /** Timers and dice make new values for ever, so only a real find lets an attempt go on and on. */
    const isBored = (frame: number) =>
      boredom > patience || frame > Math.max(trail.frames, worthTelling) + SMALL_NEWS_STRETCH * patience;

    /** A frame's input, or nothing to end the attempt. */
    const decide = (frame: number) => {
      if (frame > 0) sight?.look();
      const isNearer = frame > 0 && this.measure(gauges, route, frame);
      const looks = frame > 0 && frame % FRAMES_PER_LOOK === 0;
      if ((looks && this.noteBlocks(seen, route, frame)) || isNearer) [worthTelling, boredom] = [frame, 0];
      if (frame >= lastFrame || (aims.length > 0 && aims.every((_, at) => this.met[at]))) return undefined;
      // The states along a route of its own are on file already.
      if (looks && (frame >= trail.frames || !moves) && attempt.look(route, frame)) boredom = 0;
      if (frame < trail.frames) {
        const events = replay(frame);
        for (const event of events) hands.follow(event);
        return events;
      }
      boredom += attempt.isIdle() ? 2 : 1;
      if (!moves || isBored(frame)) return undefined;
      if (spell && (frame - trail.frames + 1) % spell === 0) moves = playIn((route.style = explorable.newStyle(luck)));
      moves.next();
      const events = hands.take(frame);
      route.input.push(...events);
      return events;
    };
    const stall = await game.step((frame) => {
      const events = decide(frame);
      for (const event of events ?? []) game.input(event);
      return events !== undefined;
    }, allowance.until);

    const { frames } = game;
    if (this.noteBlocks(seen, route, frames)) worthTelling = frames;
    attempt.end(findings, this.unseen!.length === unseenBefore ? undefined : this.seen);
    if (stall) {
      blame.set(hands.lastAct, (blame.get(hands.lastAct) ?? 0) + 1);
      findings.stalls.push({ ...stall, trail: trailTo(route, frames + 1) });
      findings.isStuck = ++this.stalls >= MOST_STALLS || (frames === 0 && route.input.length === 0);
    } else if (worthTelling > 0) findings.news.push(trailTo(route, worthTelling));
    findings.sawValue ||= sight?.sawValue;
    findings.sawClone ||= sight?.sawClone;
    findings.attempts++;
    findings.frames += frames;
    return frames + 1;
  }

  /** Whether an aim is nearer than ever. */
  private measure(gauges: (() => number)[], route: Route<Style>, frames: number): boolean {
    let isNearer = false;
    gauges.forEach((gauge, at) => {
      if (this.met[at]) return;
      const distance = gauge();
      if (distance === 0) this.met[at] = trailTo(route, frames);
      if (at === 0 && distance < (this.closest?.distance ?? Infinity))
        this.closest = { distance, trail: trailTo(route, frames) };
      const step = rough(distance * 10);
      this.archive.shelf('aim', `aim ${at}`).note(step, route, frames);
      isNearer ||= step < this.nearest[at]!;
      this.nearest[at] = Math.min(step, this.nearest[at]!);
    });
    return isNearer;
  }

  /** Whether the attempt has reached a block or a branch that no other has. */
  private noteBlocks(seen: Uint8Array, route: Route<Style>, frames: number): boolean {
    if (!this.unseen) [this.unseen, this.seen] = [[...seen.keys()], new Uint8Array(seen.length)];
    const first = this.unseen.find((place) => seen[place]);
    if (first === undefined) return false;
    for (const place of this.unseen) this.seen[place] = seen[place]!;
    this.unseen = this.unseen.filter((place) => !seen[place]);
    this.archive.shelf('block', 'block').note(first, route, frames);
    return true;
  }
}
