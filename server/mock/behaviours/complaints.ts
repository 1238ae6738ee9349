import { truncate } from '../../../client/format/text';
import { dayMs } from '../../../client/format/zones';
import { asList, asObject, asText, type Json, type JsonObject } from '../../../schemas/values';
import { toDateTime, LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { loanNames } from './loans';

interface Complaint {
  id: string;
  time: string;
  type: string;
  sonType: string;
  content: string;
  images: string[];
  answeredAt: number;
  isScored: boolean;
}

const maxComplaints = 20;
const maxCharacters = 200;
const maxImages = 9;
const collectionType = 1;
const answerAfterMs = 2 * dayMs;

const objectsIn = (list: Json | undefined): JsonObject[] => asList(list).map(asObject);
const readFixture = (world: World, endpoint: string): JsonObject =>
  asObject(world.fixture(endpoint, loanNames(world)));

/** Newest first. The list's fixture has two tabs: complaints in progress, then answered ones. */
function firstComplaints(world: World): Complaint[] {
  return objectsIn(readFixture(world, 'problem-list').tabs).flatMap(({ list }, tab) =>
    objectsIn(list).map((item) => {
      const detail = readFixture(world, 'problem-detail');
      const known = detail.problemId === item.id ? detail : {};
      return {
        id: asText(item.id),
        time: asText(item.time),
        type: asText(item.type),
        sonType: asText(known.sonType),
        content: asText(item.content),
        images: asList(known.images).map(asText),
        answeredAt: tab === 0 ? world.now + answerAfterMs : 0,
        isScored: false,
      };
    }),
  );
}

function complaintWith(world: World, id: Json | undefined): Complaint {
  const complaint = world.state(firstComplaints).find((candidate) => candidate.id === id);
  if (!complaint) throw new LenderRefusal('4204', say(world, 'noSuchComplaint'));
  return complaint;
}

function ordersFor(world: World, orderNo: Json | undefined): JsonObject {
  const orderList = objectsIn(readFixture(world, 'problem-init').orderList);
  return { orderList, orderDetail: orderList.find((order) => order.orderNo === orderNo) ?? null };
}

export const complaintBehaviours: Record<string, Behaviour> = {
  'problem-init': ({ payload }, world) => ({
    ...readFixture(world, 'problem-init'),
    ...ordersFor(world, payload.orderId),
  }),

  'problem-init-v3': ({ payload }, world) => ({
    ...readFixture(world, 'problem-init-v3'),
    ...ordersFor(world, payload.orderNo),
  }),

  'upload-problem-img'({ file }, world) {
    if (!file || !/^image\/(jpeg|png|webp)$/.test(file.contentType))
      throw new LenderRefusal('4201', say(world, 'notAPhoto'));
    return { url: world.keepFile(file.contentType, file.bytes) };
  },

  'problem-save'({ payload }, world) {
    const { problemType, problemSonType } = readFixture(world, 'problem-init');
    const findTitle = (types: Json | undefined, value: Json | undefined): string =>
      asText(objectsIn(types).find((type) => type.value === value)?.title);
    const type = findTitle(problemType, payload.problemType);
    const content = asText(payload.problemDetail);
    const images = asText(payload.problemImage).split(',').filter(Boolean);
    const isTooLong =
      content !== truncate(content, maxCharacters) ||
      images.length > maxImages ||
      images.some((url) => url.length > 500);
    if (!type || !content.trim() || isTooLong) throw new LenderRefusal('4202', say(world, 'badComplaint'));
    const order = asObject(ordersFor(world, payload.orderNo).orderDetail);
    if (payload.problemType === collectionType && order.isShow !== 1)
      throw new LenderRefusal('4203', say(world, 'noCollection'));

    const complaints = world.state(firstComplaints);
    complaints.unshift({
      id: String(Math.max(0, ...complaints.map(({ id }) => Number(id) || 0)) + 1),
      time: toDateTime(world.now),
      type,
      sonType: findTitle(problemSonType, payload.problemSonType),
      content,
      images,
      answeredAt: world.now + answerAfterMs,
      isScored: false,
    });
    complaints.splice(maxComplaints);
    return {};
  },

  'problem-list': (_, world) => ({
    tabs: objectsIn(readFixture(world, 'problem-list').tabs).map(({ title = '' }, tab) => ({
      title,
      list: world
        .state(firstComplaints)
        .filter(({ answeredAt }) => tab === (answeredAt > world.now ? 0 : 1))
        .map(({ id, time, type, content }) => ({ id, time, type, content })),
    })),
  }),

  'problem-detail'({ payload }, world) {
    const { id, type, sonType, content, images, answeredAt, isScored } = complaintWith(
      world,
      payload.problemId,
    );
    const fixture = readFixture(world, 'problem-detail');
    const isAnswered = answeredAt <= world.now;
    return {
      disposeDetail: isAnswered ? say(world, 'complaintAnswer') : '',
      disposeImages: [],
      ...(fixture.problemId === id && fixture),
      problemId: id,
      type,
      sonType,
      content,
      images,
      isScore: Number(isAnswered && !isScored),
    };
  },

  'save-score'({ payload }, world) {
    complaintWith(world, payload.problemId).isScored = true;
    return {};
  },

  'get-qa-list'({ payload }, world) {
    const top = readFixture(world, 'get-qa-list');
    if (payload.pid === '0') return top;
    const item = objectsIn(top.answerList)
      .flatMap((category) => [category, ...objectsIn(category.answerList)])
      .find(({ id }) => id === payload.pid);
    return { question: item?.question ?? null, answerList: item?.answerList ?? [] };
  },
};
