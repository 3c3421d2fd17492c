/** All of the eval's tasks. One everyday set and one Office set, the newest, are set aside for the headline figures. */
import type { Language } from '@kohana/core';
import { WrittenTask } from './expectation.ts';
import a from './sets/a.json' with { type: 'json' };
import aa from './sets/aa.json' with { type: 'json' };
import ab from './sets/ab.json' with { type: 'json' };
import ac from './sets/ac.json' with { type: 'json' };
import b from './sets/b.json' with { type: 'json' };
import ba from './sets/ba.json' with { type: 'json' };
import bb from './sets/bb.json' with { type: 'json' };
import bc from './sets/bc.json' with { type: 'json' };
import bd from './sets/bd.json' with { type: 'json' };
import be from './sets/be.json' with { type: 'json' };
import bf from './sets/bf.json' with { type: 'json' };
import bg from './sets/bg.json' with { type: 'json' };
import bh from './sets/bh.json' with { type: 'json' };
import bi from './sets/bi.json' with { type: 'json' };
import bj from './sets/bj.json' with { type: 'json' };
import bk from './sets/bk.json' with { type: 'json' };
import bl from './sets/bl.json' with { type: 'json' };
import bm from './sets/bm.json' with { type: 'json' };
import bn from './sets/bn.json' with { type: 'json' };
import bo from './sets/bo.json' with { type: 'json' };
import bp from './sets/bp.json' with { type: 'json' };
import bq from './sets/bq.json' with { type: 'json' };
import br from './sets/br.json' with { type: 'json' };
import bs from './sets/bs.json' with { type: 'json' };
import bt from './sets/bt.json' with { type: 'json' };
import bu from './sets/bu.json' with { type: 'json' };
import bv from './sets/bv.json' with { type: 'json' };
import bw from './sets/bw.json' with { type: 'json' };
import bx from './sets/bx.json' with { type: 'json' };
import by from './sets/by.json' with { type: 'json' };
import bz from './sets/bz.json' with { type: 'json' };
import c from './sets/c.json' with { type: 'json' };
import ca from './sets/ca.json' with { type: 'json' };
import cb from './sets/cb.json' with { type: 'json' };
import cc from './sets/cc.json' with { type: 'json' };
import cd from './sets/cd.json' with { type: 'json' };
import ce from './sets/ce.json' with { type: 'json' };
import cf from './sets/cf.json' with { type: 'json' };
import cg from './sets/cg.json' with { type: 'json' };
import ch from './sets/ch.json' with { type: 'json' };
import ci from './sets/ci.json' with { type: 'json' };
import cj from './sets/cj.json' with { type: 'json' };
import ck from './sets/ck.json' with { type: 'json' };
import cl from './sets/cl.json' with { type: 'json' };
import cm from './sets/cm.json' with { type: 'json' };
import cn from './sets/cn.json' with { type: 'json' };
import co from './sets/co.json' with { type: 'json' };
import cp from './sets/cp.json' with { type: 'json' };
import cq from './sets/cq.json' with { type: 'json' };
import cr from './sets/cr.json' with { type: 'json' };
import cs from './sets/cs.json' with { type: 'json' };
import ct from './sets/ct.json' with { type: 'json' };
import cu from './sets/cu.json' with { type: 'json' };
import cv from './sets/cv.json' with { type: 'json' };
import cw from './sets/cw.json' with { type: 'json' };
import cx from './sets/cx.json' with { type: 'json' };
import cy from './sets/cy.json' with { type: 'json' };
import cz from './sets/cz.json' with { type: 'json' };
import d from './sets/d.json' with { type: 'json' };
import da from './sets/da.json' with { type: 'json' };
import db from './sets/db.json' with { type: 'json' };
import dc from './sets/dc.json' with { type: 'json' };
import dd from './sets/dd.json' with { type: 'json' };
import de from './sets/de.json' with { type: 'json' };
import df from './sets/df.json' with { type: 'json' };
import dg from './sets/dg.json' with { type: 'json' };
import dh from './sets/dh.json' with { type: 'json' };
import di from './sets/di.json' with { type: 'json' };
import dj from './sets/dj.json' with { type: 'json' };
import dk from './sets/dk.json' with { type: 'json' };
import dl from './sets/dl.json' with { type: 'json' };
import dm from './sets/dm.json' with { type: 'json' };
import dn from './sets/dn.json' with { type: 'json' };
import dp from './sets/dp.json' with { type: 'json' };
import dq from './sets/dq.json' with { type: 'json' };
import dr from './sets/dr.json' with { type: 'json' };
import e from './sets/e.json' with { type: 'json' };
import f from './sets/f.json' with { type: 'json' };
import g from './sets/g.json' with { type: 'json' };
import h from './sets/h.json' with { type: 'json' };
import i from './sets/i.json' with { type: 'json' };
import j from './sets/j.json' with { type: 'json' };
import k from './sets/k.json' with { type: 'json' };
import l from './sets/l.json' with { type: 'json' };
import m from './sets/m.json' with { type: 'json' };
import n from './sets/n.json' with { type: 'json' };
import o from './sets/o.json' with { type: 'json' };
import p from './sets/p.json' with { type: 'json' };
import q from './sets/q.json' with { type: 'json' };
import r from './sets/r.json' with { type: 'json' };
import s from './sets/s.json' with { type: 'json' };
import t from './sets/t.json' with { type: 'json' };
import u from './sets/u.json' with { type: 'json' };
import v from './sets/v.json' with { type: 'json' };
import w from './sets/w.json' with { type: 'json' };
import x from './sets/x.json' with { type: 'json' };
import y from './sets/y.json' with { type: 'json' };
import z from './sets/z.json' with { type: 'json' };
import { KINDS, type Task, type TaskSet } from './task.ts';
import { ENGLISH } from './tasks-en.ts';
import { THIRD } from './tasks-third.ts';
import { CHINESE } from './tasks-zh.ts';

function codedTasks(set: TaskSet, language: Language): Task[] {
  return KINDS.flatMap((kind) =>
    [...set[kind], THIRD[language][kind]].map((text, index) => ({
      ...text,
      id: `${language}-${kind}-${index + 1}`,
      kind,
      language,
      isBlind: false,
    })),
  );
}

function writtenTasks(set: unknown, isBlind: boolean): Task[] {
  return WrittenTask.array()
    .parse(set)
    .map(({ messages, ...task }) => ({
      ...task,
      earlier: messages.slice(0, -1),
      prompt: messages.at(-1) ?? '',
      isBlind,
    }));
}

const EVERYDAY = [
  a,
  b,
  c,
  d,
  e,
  f,
  g,
  h,
  i,
  j,
  k,
  l,
  m,
  n,
  z,
  ab,
  ba,
  bb,
  be,
  bg,
  bk,
  bo,
  bq,
  bv,
  ca,
  cf,
  cg,
  ch,
  ci,
  cj,
  ck,
  cl,
  cm,
  cn,
  co,
  cp,
  cq,
  cr,
  cs,
  ct,
  cu,
  cv,
  cw,
  cx,
  cy,
  cz,
  da,
  db,
  dc,
  dd,
  de,
  df,
  dg,
  dh,
  di,
  dj,
  dk,
  dl,
  dm,
  dq,
  dr,
  dn,
  dp,
];
const OFFICE = [
  o,
  p,
  q,
  r,
  s,
  t,
  u,
  v,
  w,
  x,
  y,
  aa,
  ac,
  bc,
  bd,
  bf,
  bh,
  bi,
  bj,
  bp,
  br,
  bs,
  bt,
  bu,
  bw,
  bx,
  by,
  bz,
  cb,
  cc,
  cd,
  ce,
];
/** Changes to files in which other lines are much like the one meant. */
const LIKE_LINES = [bl, bm, bn];
const BLIND: unknown[] = [dp, ce];

export const TASKS = [
  ...codedTasks(ENGLISH, 'en'),
  ...codedTasks(CHINESE, 'zh'),
  ...[...EVERYDAY, ...OFFICE, ...LIKE_LINES].flatMap((set) => writtenTasks(set, BLIND.includes(set))),
];
