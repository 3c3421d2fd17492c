import type { ChatModel, Endpoint, Feature, Host, ModelSource } from '@kohana/core';
import { KohanaError } from '@kohana/core';

export function createModels(host: Host, { adapt }: { adapt(model: ChatModel): ChatModel }): ModelSource & Feature {
  return {
    async get({ modelId, override }) {
      const { active, endpoints } = host.settings.current.model;
      const endpoint: Endpoint | undefined = override?.baseUrl
        ? { id: 'override', baseUrl: override.baseUrl, model: override.model ?? '', dialect: override.dialect }
        : endpoints.find(({ id }) => id === (modelId ?? active));
      if (!endpoint) throw new KohanaError('MODEL_MISSING', { zh: '还没有模型。', en: 'There is no model yet.' });
      const { EndpointModel } = await import('./endpoint/model.ts');
      return adapt(
        new EndpointModel(host, endpoint, () => override?.apiKey ?? host.secrets.get(`endpoint.${endpoint.id}`)),
      );
    },
  };
}
